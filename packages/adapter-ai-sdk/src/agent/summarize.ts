import type { FitOptions } from '@inkfirst/core'
import { type ModelCall, modelCall, type TurnBasics } from './model-call.ts'
import { modelMessages } from './model-messages.ts'
import { UNKNOWN_TARGET } from './target.ts'

export type Summarize = (call: ModelCall) => PromiseLike<{ text: string }>

const REQUEST =
  'Summarize the conversation so far, for an assistant who will go on with it and cannot see it. Keep what the user ' +
  'wants, the decisions made, the names, numbers and facts that may matter, and what is still to do. Reply with only the summary.'

/** The app's `summarize` in the form that a history takes. If it fails, the turns are left out and the chat goes on. */
export function summarizer(summarize: Summarize, turn: TurnBasics): FitOptions['summarize'] {
  return async (history) => {
    turn.hint('Summarizing the older turns, which no longer fit.')
    const messages = [...modelMessages(history, UNKNOWN_TARGET, new Map()), { role: 'user' as const, content: REQUEST }]
    try {
      const { text } = await summarize(modelCall(turn, messages, turn.signal))
      return text.trim() && `[A summary of the conversation so far]\n${text}`
    } catch (error) {
      if (!turn.signal.aborted) turn.logError(error)
      return undefined
    }
  }
}
