import { maybe, maybeText } from '@inkfirst/adapter-kit'
import type { AgentEventOf, Refusal } from '@inkfirst/core'
import { z } from 'zod'

const Reply = maybe(z.object({ stopReason: maybeText }))

/** How a prompt ended. With a `refusal`, another history could help. */
export type Outcome = Pick<AgentEventOf<'turn_end'>, 'outcome' | 'text'> & { refusal?: Refusal }

/** Reads the reply to a prompt. `isSilent` says that the program did and said nothing. */
export function outcomeOf(reply: unknown, label: string, isSilent: boolean): Outcome {
  const reason = Reply.parse(reply)?.stopReason
  switch (reason) {
    case 'end_turn':
      return { outcome: 'done' }
    case 'cancelled':
      return { outcome: 'interrupted' }
    case 'max_tokens':
      // This is also how Gemini CLI says that a prompt does not fit in the window.
      return isSilent
        ? { outcome: 'error', text: 'The request is too large for the model.', refusal: { cause: 'tokens' } }
        : { outcome: 'error', text: 'The model reached its limit of tokens. Send a message to go on.' }
    case 'max_turn_requests':
      return { outcome: 'error', text: `${label} reached its limit of steps for a turn. Send a message to go on.` }
    case 'refusal':
      return { outcome: 'error', text: 'The model declined to answer.' }
    default:
      return { outcome: 'error', text: `${label} ended the turn for a reason that is not in the protocol: ${reason}.` }
  }
}
