import type { ErrorInfo } from '@inkfirst/core'
import { explainError } from '@inkfirst/core/internal/node'

const MORE_STATUSES = {
  invalid_event: 400,
  unsupported: 400,
  already_exists: 409,
  stale_cursor: 500,
  mirror_failed: 503,
}

export function explained(cause: unknown): ErrorInfo {
  return explainError(cause, MORE_STATUSES).error
}

export function errorResponse(cause: unknown): Response {
  const { status, error } = explainError(cause, MORE_STATUSES)
  return Response.json({ error }, { status })
}
