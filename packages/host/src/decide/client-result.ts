import { type ChatState, type ItemOf, textContent } from '@inkfirst/core'
import { startOf } from '@inkfirst/core/internal'
import type { Draft } from './draft.ts'
import { userLine } from './message-lines.ts'

/** Only the agent knows how to give its model a long output, which may be an image as base64. */
const MAX_TEXT_LENGTH = 16 * 1024
const TOO_LONG = '[The call succeeded. Its whole output is too long to be shown here.]'

/** Closes a call with the result that its client gave, since the agent no longer will. Says whether there was one. */
export function closeWithClientResult(draft: Draft, call: ItemOf<'tool'>): boolean {
  const given = draft.state.results?.find(({ key }) => key === call.key)
  if (!given) return false
  const isError = given.errorText !== undefined || undefined
  const content = textContent(wordsFor(given))
  const result = { type: 'tool_result', tool_use_id: call.key, content, is_error: isError } as const
  const output = isError ? undefined : given.output
  draft.add(userLine(draft.state, [result], { item: call.id, parent: call.parent, output }))
  return true
}

function wordsFor({ output = null, errorText, shortened }: NonNullable<ChatState['results']>[number]): string {
  if (errorText !== undefined) return startOf(errorText, MAX_TEXT_LENGTH) || 'The call failed.'
  if (shortened) return TOO_LONG
  const text = typeof output === 'string' ? output : JSON.stringify(output)
  return text.length > MAX_TEXT_LENGTH ? `${startOf(text, MAX_TEXT_LENGTH)}\n${TOO_LONG}` : text
}
