import type { StepResult, StopCondition, ToolSet } from 'ai'

// The SDK asks `stopWhen` only about the steps of one call, and never about a step whose call has no result.

export type Step = StepResult<ToolSet>
export type StopWhen = StopCondition<ToolSet> | StopCondition<ToolSet>[] | undefined

export async function isMet(stopWhen: StopWhen, steps: Step[]): Promise<boolean> {
  const verdicts = await Promise.all([stopWhen ?? []].flat().map(async (condition) => condition({ steps })))
  return verdicts.some(Boolean)
}

/** Whether these calls of the last step are themselves the end, as with `hasToolCall('answer')`. */
export function stopsAtCalls(stopWhen: StopWhen, steps: Step[], keys: string[]): Promise<boolean> {
  const last = steps.at(-1)!
  const isOther = (part: object): boolean => !('toolCallId' in part && keys.includes(part.toolCallId as string))
  // A step's other fields are getters, which a spread would lose.
  const withoutCalls = Object.create(last, {
    content: { value: last.content.filter(isOther) },
    toolCalls: { value: last.toolCalls.filter(isOther) },
  }) as Step
  return isMetOnlyBy(stopWhen, steps, steps.with(-1, withoutCalls))
}

/** Whether the turn has had all its steps. A limit of one is the SDK's default, and `useChat` goes on past it too. */
export function isLastStep(stopWhen: StopWhen, steps: Step[]): Promise<boolean> {
  return isMetOnlyBy(stopWhen, steps, steps.slice(-1))
}

async function isMetOnlyBy(stopWhen: StopWhen, steps: Step[], others: Step[]): Promise<boolean> {
  for (const condition of [stopWhen ?? []].flat())
    if ((await condition({ steps })) && !(await condition({ steps: others }))) return true
  return false
}
