import { textContent } from '../../schema/content.ts'
import { mapBlocks, type Step, userMessage, withoutProviderData } from './messages.ts'

// A provider may refuse the words themselves, as a content filter does. They would then fail every later turn too.

const MESSAGE_NOTE = '[A message was left out here, because the request that held it failed.]'
const RESULT_NOTE = '[This result was left out, because the request that held it failed.]'

/** The ids of the messages and tool results that turns failed on. `failures` has the last line of each such turn. */
export function unansweredIn(steps: Step[], failures: number[]): number[] {
  return failures.flatMap((end) => {
    const before = steps.filter(({ id, kind }) => id < end && kind !== 'summary')
    const lastReply = before.findLastIndex(({ kind }) => kind === 'reply')
    const after = before.slice(lastReply + 1)
    // Context, such as a request to go on, reaches the model together with the last reply's results.
    const hasResults = before[lastReply]?.calls.length && after.every(({ kind }) => kind === 'context')
    return before.slice(hasResults ? lastReply : lastReply + 1).map(({ id }) => id)
  })
}

/** The steps, with a note in place of each of these messages, and of the results in each of these replies. */
export function withoutRefused(steps: Step[], ids: number[] = []): Step[] {
  return steps.map((step) => {
    if (!ids.includes(step.id)) return step
    if (step.kind !== 'reply') return { ...step, messages: [userMessage(MESSAGE_NOTE)] }
    const messages = mapBlocks(step.messages, (block) =>
      block.type === 'tool_result' ? { ...withoutProviderData(block), content: textContent(RESULT_NOTE) } : block,
    )
    return { ...step, messages }
  })
}
