import { type ErrorInfo, errorInfo } from './errors.ts'

const STORE_FAILURES: Record<string, string> = {
  locked: 'Another process has this chat open. Use that one, or close it first',
  already_exists: 'A chat with this id already exists',
  replaced: "The chat's journal was replaced or deleted from outside. Try again",
  stale_cursor: "The chat's journal changed while it was being read. Try again",
  newer_format: 'This chat was written by a newer version, so it is read-only here. Upgrade Inkfirst',
  not_a_journal: "The chat's file is not a journal",
  open_failed: "Could not open the chat's journal",
  write_failed: "Could not write the chat's journal",
  sync_failed: "Could not sync the chat's journal",
  not_found: 'There is no such chat',
  closed: 'The chat is closed',
}

/** A system error's message is "CODE: what it means, the call 'and its path'". */
const SYSTEM_REASON = /\bE[A-Z]{2,}\b(?:: [a-z/ -]+)?/

/** An error that is safe to show to a caller. One from the store or the system is reworded if it names a path. */
export function publicError(error: unknown): ErrorInfo {
  const { code, message } = errorInfo(error)
  const { name, syscall, cause } = Object(error) as Partial<NodeJS.ErrnoException>
  const isStores = name !== 'InkfirstError' && Object.hasOwn(STORE_FAILURES, code)
  if ((!isStores && syscall === undefined) || !/[\\/]/.test(message)) return { code, message }
  const reason = SYSTEM_REASON.exec(isStores ? errorInfo(cause).message : message)?.[0]
  const what = isStores ? STORE_FAILURES[code]! : 'A system call failed'
  return { code, message: reason ? `${what}: ${reason}` : what }
}
