import { type ErrorCode, hasCode } from '@inkfirst/core'

/** A `catch` handler that ignores one code, and throws any other error. */
export function unless(code: ErrorCode): (error: unknown) => void {
  return (error) => {
    if (!hasCode(error, code)) throw error
  }
}
