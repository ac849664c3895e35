import { z } from 'zod'

/** Codex's formats change often, so a field that is null or has another shape reads as absent. */
export function maybe<T extends z.ZodType>(schema: T): z.ZodCatch<z.ZodOptional<T>> {
  return schema.optional().catch(undefined)
}

export const words = maybe(z.string())

/** Counts are added up, and their sum must stay a number that JSON can hold. */
export const tokens = z.number().min(0).max(Number.MAX_SAFE_INTEGER).catch(0)
