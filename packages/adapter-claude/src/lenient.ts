import { z } from 'zod'

// Claude's formats change often, so a field of an unexpected shape reads as absent.

export const text = z.string().optional().catch(undefined)
export const flag = z.boolean().optional().catch(undefined)
/** Counts are added up, and their sum must stay a number that JSON can hold. */
export const amount = z.number().min(0).max(Number.MAX_SAFE_INTEGER)
export const count = amount.optional().catch(undefined)

export function parsedJson(json: string): unknown {
  try {
    return JSON.parse(json)
  } catch {
    return undefined
  }
}
