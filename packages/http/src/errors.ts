import { type ErrorInfo, errorInfo } from '@inkfirst/core'

const STATUS: Record<string, number> = {
  invalid_input: 400,
  invalid_event: 400,
  invalid_id: 400,
  unknown_agent: 400,
  unsupported: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  busy: 409,
  already_exists: 409,
  locked: 409,
  newer_format: 409,
  too_large: 413,
  line_too_long: 413,
  not_a_journal: 422,
  import_failed: 422,
  open_failed: 500,
  stale_cursor: 500,
  closed: 503,
  mirror_failed: 503,
  write_failed: 507,
  sync_failed: 507,
}

export class HttpError extends Error {
  override readonly name = 'HttpError'

  constructor(
    readonly code: 'unauthorized' | 'forbidden',
    message: string,
  ) {
    super(message)
  }
}

/** An unforeseen error, such as one from `authorize`, may say what a caller must not know. */
export function explained(cause: unknown): ErrorInfo {
  const error = errorInfo(cause)
  if (Object.hasOwn(STATUS, error.code)) return error
  console.error(cause)
  return { code: 'internal', message: 'The server failed. Its log says why' }
}

export function errorResponse(cause: unknown): Response {
  const error = explained(cause)
  return Response.json({ error }, { status: STATUS[error.code] ?? 500 })
}
