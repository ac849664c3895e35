import { z } from 'zod'

export type ErrorCode =
  | 'invalid_input'
  | 'invalid_event'
  | 'too_large'
  | 'not_found'
  | 'already_exists'
  | 'forbidden'
  | 'conflict'
  | 'busy'
  | 'unknown_agent'
  | 'unsupported'
  | 'agent_failed'
  | 'not_a_transcript'
  | 'import_failed'
  | 'mirror_failed'
  | 'closed'

export class InkfirstError extends Error {
  override readonly name = 'InkfirstError'

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options)
  }
}

/** An error as plain data. */
export interface ErrorInfo {
  code: string
  message: string
}

/** Goes by `code`, not by class, so it also reads the store's errors and those of another copy of this package. */
export function errorInfo(error: unknown): ErrorInfo {
  const { code, message } = Object(error) as Partial<Record<string, unknown>>
  return {
    code: typeof code === 'string' ? code : 'internal',
    message: typeof message === 'string' ? message : String(error),
  }
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return codes.includes(errorInfo(error).code)
}

const SIZED = new Set(['string', 'array', 'json'])

/** Parses outside data, or throws an error that names each bad field. One that is too long is `too_large`. */
export function parse<T>(schema: z.ZodType<T>, value: unknown, what: string, code: ErrorCode = 'invalid_input'): T {
  const result = schema.safeParse(value)
  if (result.success) return result.data
  const faults = result.error.issues.map(({ path, message }) =>
    path.length ? `${z.core.toDotPath(path)}: ${message}` : message,
  )
  const isTooLarge = result.error.issues.some((issue) => issue.code === 'too_big' && SIZED.has(issue.origin))
  const message = `Invalid ${what}. ${faults.slice(0, 5).join('; ')}`
  throw new InkfirstError(isTooLarge ? 'too_large' : code, message, { cause: result.error })
}
