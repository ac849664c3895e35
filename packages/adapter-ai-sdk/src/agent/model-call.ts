import type { AgentOptions, GeneratorOptions, TurnRequest } from '@inkfirst/core'
import type { ModelMessage, UIMessage } from 'ai'
import { messageIdOf, replyIdOf } from '../protocol.ts'
import { replySoFar } from './reply-so-far.ts'
import { type Watch, watchFor } from './watch-steps.ts'

export interface ModelCall extends TurnRequest {
  messages: ModelMessage[]
  /** Pass it on, or Stop can't end the request and the tools. */
  abortSignal: AbortSignal
  /** The id that `useChat` has for the reply. */
  replyId?: string
  /** The reply so far, as the model has it. Pass it to a UI message stream whose `onFinish` should see more than this run. */
  originalMessages: UIMessage[]
  /**
   * Returns these settings of `streamText`, with callbacks that show the call's steps to the agent. AI SDK 7 hides
   * `stopWhen` without it, and more if `telemetry` is off, has `integrations` or records no inputs. On 6 it adds nothing.
   *
   * @example
   * streamText({ model, messages, abortSignal, ...watch({ stopWhen }), telemetry: { isEnabled: false } })
   */
  watch: Watch
  options: AgentOptions
  cwd: string
  /** Logs an error with the credentials of `body` masked. The default `onError` of `streamText` logs it as it is. */
  logError: (error: unknown) => void
}

/** What is known of a turn before its history is read. */
export type TurnBasics = Parameters<NonNullable<GeneratorOptions['fit']>>[0]

export function modelCall(turn: TurnBasics, messages: ModelMessage[], abortSignal: AbortSignal): ModelCall {
  const { options, cwd, chat, body, lost, logError } = turn
  const message = { ...turn.message, id: turn.message.id && messageIdOf(turn.message.id) }
  const replyId = turn.message.id && replyIdOf(turn.message.id)
  return {
    messages,
    abortSignal,
    watch: watchFor(abortSignal),
    replyId,
    originalMessages: [replySoFar(replyId ?? '', messages)],
    options,
    cwd,
    chat,
    message,
    body,
    lost,
    logError,
  }
}
