import type { ChatEntry } from '../schema/events.ts'
import type { ChatState } from './state.ts'

/** The part of the fold that says whether a chat waits for its next owner, and whether its turn can be continued. */
export function foldContinuity(state: ChatState, entry: ChatEntry, opensTurn: boolean): Partial<ChatState> | undefined {
  if (opensTurn) return { handedOver: undefined, interrupted: undefined }
  switch (entry.type) {
    case 'handover':
      return { handedOver: true }
    case 'continue':
      return { handedOver: undefined, continued: { tries: entry.tries, last: state.last } }
    case 'turn_end':
      return { handedOver: undefined, interrupted: entry.outcome === 'interrupted' || undefined }
    case 'stop':
    case 'queue_pause':
      return { handedOver: undefined }
    // A lost line may have been a Stop.
    case 'damage':
      return entry.missing > 0 ? { handedOver: undefined } : undefined
    // The history lacks a message that its agent never took, so there is nothing to go on with.
    case 'delivery':
      return entry.status === 'rejected' ? { interrupted: undefined } : undefined
    case 'rewind':
    case 'clear':
      return { interrupted: undefined }
    default:
      return undefined
  }
}
