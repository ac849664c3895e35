import { parseJson } from '@inkfirst/core/internal'
import { z } from 'zod'

/**
 * A field that reads as absent if it is null or has another shape. Providers change their formats often, and one odd
 * field must not cost the whole message.
 *
 * @example
 * const Result = z.object({ text: maybeText, files: maybe(z.array(z.string())) })
 */
export function maybe<T extends z.ZodType>(schema: T): z.ZodCatch<z.ZodOptional<T>> {
  return schema.optional().catch(undefined)
}

/** A string, or absent. */
export const maybeText = maybe(z.string())

/** A boolean, or absent. */
export const maybeFlag = maybe(z.boolean())

/** A number of tokens, or a cost. Counts are added up, so it is small enough for JSON to hold their sum. */
export const Count = z.number().min(0).max(Number.MAX_SAFE_INTEGER)

/** A `Count`, or absent. */
export const maybeCount = maybe(Count)

/** A `Count`, or 0. */
export const countOrZero = Count.catch(0)

/** The value of a JSON text, or `undefined` if the text is malformed or too large to parse safely. */
export function maybeJson(text: string): unknown {
  try {
    return parseJson(text)
  } catch {
    return undefined
  }
}
