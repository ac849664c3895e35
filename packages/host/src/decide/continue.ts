import { type ChatState, InkfirstError, textContent } from '@inkfirst/core'
import type { Draft } from './draft.ts'
import { assistantLine, now, userLine } from './message-lines.ts'
import { closeItems, withoutHalfEmoji } from './settle.ts'

/** A turn is continued no more often than this while its agent says nothing. */
const MOST_TRIES = 3

export const GO_ON = textContent(
  '[Your reply was interrupted by a restart. Go on with it from exactly where it stopped, even in the middle of a word or ' +
    'a code block. If you had not begun, reply now. Do not repeat anything, and do not mention the interruption.]',
)

/** Whether the open turn has nothing under way but the model's own words, and may be tried again. */
export function canContinue(state: ChatState): boolean {
  const isActing = state.tasks.length > 0 || state.open.some(({ kind }) => kind === 'tool' || kind === 'prompt')
  return state.turnOpen && !state.stopping && !isActing && triesWithoutProgress(state) < MOST_TRIES
}

/** Goes on with the open turn, whose session is gone. Its partial text stays, and the rest of the reply follows it. */
export function continueTurn(draft: Draft): void {
  const tries = triesWithoutProgress(draft.state) + 1
  for (const item of draft.state.open) {
    // The message is in the history that the new session is given.
    if ('send' in item && item.send) draft.add({ type: 'delivery', item: item.id, send: item.send, status: 'accepted' })
    // The model writes that call again.
    if (item.kind === 'part' && item.part.type === 'tool_input') draft.add({ type: 'retraction', item: item.id })
    if (item.kind !== 'text' || item.parent !== undefined || !item.text.trim()) continue
    const block = { type: 'text', text: withoutHalfEmoji(item.text) } as const
    draft.add({ ...assistantLine(draft.state, block, { item: item.id, details: item.details }), continued: true })
  }
  // The new session may go on updating the turn's parts.
  closeItems(draft, undefined, ({ kind }) => kind === 'part')
  draft.add(userLine(draft.state, GO_ON, { kind: 'context' }))
  draft.add({ type: 'continue', tries, timestamp: now() })
}

/** A caller asks for a turn that was closed as interrupted to go on. */
export function continueInterrupted(draft: Draft): void {
  const { interrupted, last } = draft.state
  if (!interrupted || last === null)
    throw new InkfirstError('conflict', "The chat's last turn was not interrupted, so there is nothing to continue")
  if (triesWithoutProgress(draft.state) >= MOST_TRIES)
    throw new InkfirstError(
      'conflict',
      `The turn was continued ${MOST_TRIES} times with no reply. Send a message instead`,
    )
  draft.add({ type: 'turn_start' })
  continueTurn(draft)
}

/** The last answer has come to a turn that waited with no session. */
export function continueAnswered(draft: Draft): void {
  draft.add({ type: 'continue', tries: 0, timestamp: now() })
}

export function handOver(draft: Draft): void {
  draft.add({ type: 'handover', timestamp: now() })
}

function triesWithoutProgress({ continued, last, open }: ChatState): number {
  const isSpeaking = open.some(({ kind, text }) => kind === 'text' && text.trim())
  return continued?.last === last && !isSpeaking ? continued.tries : 0
}
