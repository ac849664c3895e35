import type { ErrorInfo } from '@inkfirst/core'

/** Has the route's `code`, `unreachable`, or `stopped` for a send that a Stop gave up. */
export class ChatError extends Error {
  override readonly name = 'ChatError'
  readonly code: string

  constructor({ code, message }: ErrorInfo, options?: ErrorOptions) {
    super(message, options)
    this.code = code
  }
}

export function unreachableError(cause?: unknown): ChatError {
  return new ChatError({ code: 'unreachable', message: 'The server could not be reached' }, { cause })
}
