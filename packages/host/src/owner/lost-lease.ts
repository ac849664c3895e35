// A caller is never told of a lost lease, only of what that means for its call.
import { hasCode, InkfirstError } from '@inkfirst/core'

/** The lease was lost before the call had changed anything that it asked for. */
export function throwAsUnavailable(cause: unknown): never {
  if (!hasCode(cause, 'lease_lost')) throw cause
  throw new InkfirstError('unavailable', 'The database stopped answering, so the call did not run. Try again', {
    cause,
  })
}

/** A write that was under way when the lease was lost may have been committed. */
export function throwAsUnknown(cause: unknown): never {
  if (!hasCode(cause, 'lease_lost')) throw cause
  throw new InkfirstError('unknown', 'The database stopped answering, so the call may or may not have run', { cause })
}
