import { errorInfo, hasCode, InkfirstError } from '../../errors.ts'
import { parseJson } from '../../parse-json.ts'

/** The largest message, and room for its JSON. */
export const MAX_BODY_BYTES = 48 * 1024 * 1024

/** Parses a part of a request, which `what` names in the error. */
export function requestJson(text: string, what: string): unknown {
  try {
    return parseJson(text, { maxValues: 100_000, refuseDeep: true })
  } catch (cause) {
    if (hasCode(cause, 'too_large')) throw cause
    throw new InkfirstError('invalid_input', `${what} is not JSON: ${errorInfo(cause).message}`, { cause })
  }
}
