import type { ErrorInfo } from '../../errors.ts'
import { publicError } from '../../public-error.ts'

type Statuses = Record<string, number>

const STATUSES: Statuses = {
  invalid_input: 400,
  invalid_id: 400,
  unknown_agent: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  busy: 409,
  locked: 409,
  replaced: 409,
  newer_format: 409,
  too_large: 413,
  line_too_long: 413,
  not_a_journal: 422,
  import_failed: 422,
  open_failed: 500,
  closed: 503,
  write_failed: 507,
  sync_failed: 507,
}

export class Refusal extends Error {
  override readonly name = 'Refusal'

  constructor(
    readonly code: 'unauthorized' | 'forbidden',
    message: string,
  ) {
    super(message)
  }
}

/** What a caller is told. An error with no status, such as one from `authorize`, may say what a caller must not know. */
export function explainError(cause: unknown, more: Statuses): { status: number; error: ErrorInfo } {
  const [error, statuses] = [publicError(cause), { ...STATUSES, ...more }]
  if (Object.hasOwn(statuses, error.code)) return { status: statuses[error.code]!, error }
  console.error(cause)
  return { status: 500, error: { code: 'internal', message: 'The server failed. Its log says why' } }
}
