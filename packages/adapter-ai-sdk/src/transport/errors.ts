import { type ErrorInfo, hasCode } from '@inkfirst/core'

/** Has the route's `code`, `unreachable`, or `stopped` for a send that a Stop gave up. */
export class ChatError extends Error {
  override readonly name = 'ChatError'
  readonly code: ErrorInfo['code']

  constructor({ code, message }: ErrorInfo, options?: ErrorOptions) {
    super(message, options)
    this.code = code
  }
}

export function unreachableError(cause?: unknown): ChatError {
  return new ChatError({ code: 'unreachable', message: 'The server could not be reached' }, { cause })
}

/** A chat does not exist until its first message, so `not_found` is no failure for a load or a Stop. */
export function unlessMissing<T>(request: Promise<T>): Promise<T | undefined> {
  return request.catch((error: unknown) => (hasCode(error, 'not_found') ? undefined : Promise.reject(error)))
}
