import { type Answer, InkfirstError, type Prompt } from '@inkfirst/core'
import { wasGranted } from '@inkfirst/core/internal'
import type { Draft } from './draft.ts'

/** The first answer wins. */
export function answer(draft: Draft, id: number, given: Answer): void {
  const { open, stopping } = draft.state
  const item = open.find((other) => other.id === id)
  if (item?.kind !== 'prompt' || stopping) {
    throw new InkfirstError('conflict', `Item ${id} is not an open prompt. It may have been answered or cancelled`)
  }
  const fault = faultOf(item.prompt, given)
  if (fault) throw new InkfirstError('invalid_input', fault)
  if (given.decision === 'result') {
    const { decision: _decision, ...result } = given
    return draft.add({ type: 'answer', item: id, key: item.key, result })
  }
  const scope = item.prompt.kind === 'approval' && 'forChat' in given && given.forChat ? item.prompt.scope : undefined
  const renews = wasGranted(draft.state, scope) || undefined
  draft.add({ type: 'answer', item: id, key: item.key, answer: given, renews })
}

function faultOf(prompt: Prompt, given: Answer): string | undefined {
  if (given.decision === 'deny') return undefined
  if (prompt.kind === 'approval') return given.decision === 'allow' ? undefined : 'An approval takes "allow" or "deny"'
  if (prompt.kind === 'tool') return given.decision === 'result' ? undefined : 'A tool prompt takes "result" or "deny"'
  if (given.decision !== 'reply') return 'A question takes "reply" or "deny"'
  const skipped = prompt.questions.find(({ id }) => !Object.hasOwn(given.answers, id) || !given.answers[id]?.length)
  return skipped && `The question "${skipped.id}" has no answer`
}
