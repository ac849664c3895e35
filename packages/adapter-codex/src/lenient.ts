import type { z } from 'zod'

/** Codex's formats change often, so a field that is null or has another shape reads as absent. */
export function maybe<T extends z.ZodType>(schema: T): z.ZodCatch<z.ZodOptional<T>> {
  return schema.optional().catch(undefined)
}
