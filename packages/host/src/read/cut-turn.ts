import type { Answer, ChatView, Continuation } from '@inkfirst/core'
import { answerOf } from '@inkfirst/core/internal'
import { canContinue } from '../decide/continue.ts'
import { backTo } from './entries.ts'

/** A turn that has been silent for this long is continued only if a caller asks. */
const COLD_MS = 10 * 60_000

/** Whether the open turn can go on with nobody asking. It can't once a tool call was cut, whose outcome is unknown. */
export async function isSafeToContinue(view: ChatView): Promise<boolean> {
  if (!canContinue(view.state)) return false
  let hasReply = view.state.open.some(({ kind }) => kind === 'text')
  for await (const entry of backTo(view.state.turn ?? 0, view)) {
    if (entry.type === 'continue') break
    hasReply ||= entry.type === 'assistant'
    // A command such as `/compact` is the program's work, and a model would take it for words.
    if (entry.type === 'user' && entry.kind === 'command' && !hasReply) return false
    if (entry.type === 'damage' || (entry.type === 'user' && entry.cut)) return false
  }
  return true
}

/** What the turn's agent said of itself, for a host that can't ask it. */
export async function outlivesCrash(view: ChatView): Promise<boolean> {
  for await (const entry of backTo(view.state.turn ?? 0, view))
    if (entry.type === 'turn_start' && entry.outlivesCrash) return true
  return false
}

export async function isCold(view: ChatView): Promise<boolean> {
  for await (const entry of backTo(0, view))
    if ('timestamp' in entry && entry.timestamp) return Date.now() - Date.parse(entry.timestamp) > COLD_MS
  return true
}

/** What a turn that waited with no session needs to go on. */
export async function answeredCalls(view: ChatView): Promise<Continuation> {
  const { open, turn } = view.state
  const calls = open.flatMap((item) =>
    item.kind === 'tool' ? { key: item.key, name: item.name, input: item.input } : [],
  )
  const answers = new Map<string, Answer>()
  for await (const entry of backTo(turn ?? 0, view)) {
    // An agent may use a key again, and then its latest answer counts.
    if (entry.type !== 'answer' || answers.has(entry.key)) continue
    const answer = answerOf(entry)
    if (answer) answers.set(entry.key, answer)
  }
  return { calls, answers: Object.fromEntries([...answers].reverse()) }
}
