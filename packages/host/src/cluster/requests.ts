import { type ErrorCode, errorInfo, type Hint, InkfirstError } from '@inkfirst/core'
import type { AgentInfo } from '../agent-list.ts'
import type { Sealed } from '../bodies/seal.ts'
import type { Call, Lookup } from '../commands.ts'
import { CannotRun, type Needs } from '../owner/abilities.ts'
import type { Sessions } from '../owner/forget.ts'

/** A hint, and the last line that was released before it. */
export interface ChatHint {
  id: string
  seq: number
  hint: Hint
}

/** What one host asks of another. Both are plain JSON, and either host may be a version ahead. */
export interface Requests {
  command(request: { id: string; call: Omit<Call, 'isAwaited'> }, isAwaited: () => boolean): Promise<Lookup>
  /** Throws why the host would not start a turn of such a chat. */
  checkTurn(needs: Needs): void
  /** Throws why a chat could not be given that agent or folder there. */
  checkChoice(needs: Needs): void
  /** Throws as `checkTurn` does, or else takes up what the chat's last owner left. */
  offer(request: { id: string; needs: Needs }): void
  forget(sessions: Sessions): Promise<void>
  agents(request: { except: string[] }): Promise<AgentInfo[]>
  hints(hints: ChatHint[]): void
  /** Those of the bodies that the host holds, sealed for the key's owner. */
  lendBodies(request: { tickets: string[]; publicKey: string }): Sealed
  /** Fetches the bodies, because the host that asks is about to exit. Throws if this one is too. */
  takeBodies(request: { tickets: string[] }): Promise<void>
}

export type BodyOf<T extends keyof Requests> = Parameters<Requests[T]>[0]
export type ResultOf<T extends keyof Requests> = Awaited<ReturnType<Requests[T]>>

/** All of an error that decides how it is handled and worded. */
interface SentError {
  name?: string
  code?: string
  message: string
  cause?: string
  syscall?: string
  owner?: string
  needs?: Needs
}

type Reply = { value?: unknown; error?: SentError }

export async function replyTo(request: unknown, requests: Requests, isAwaited: () => boolean): Promise<Reply> {
  try {
    const { type, body } = request as { type: keyof Requests; body: never }
    if (!Object.hasOwn(requests, type))
      throw new InkfirstError('unsupported', 'The other host is too old for this call')
    return { value: await requests[type](body, isAwaited) }
  } catch (error) {
    const { name, code, cause, syscall, owner, needs } = Object(error) as SentError
    const { message } = errorInfo(error)
    return { error: { name, code, message, cause: cause && errorInfo(cause).message, syscall, owner, needs } }
  }
}

/** The reply's value. Its error is thrown as the other host would have thrown it. */
export function valueOf(reply: unknown): unknown {
  const { value, error } = reply as Reply
  if (!error) return value
  const { message, cause, needs, ...fields } = error
  const code = fields.code as ErrorCode
  if (needs) throw new CannotRun({ code, message }, needs)
  if (fields.name === 'InkfirstError') throw new InkfirstError(code, message)
  throw Object.assign(new Error(message, { cause }), fields)
}
