import type { AgentEvent, Answer } from '@inkfirst/core'
import type { FinishReason, ToolSet } from 'ai'
import { denial } from './approvals.ts'
import { modelOutputOfClient } from './client-output.ts'
import type { ClientCalls } from './given.ts'
import type { PartOf } from './stream-part.ts'
import { isLastStep, type Step, stopsAtCalls, type StopWhen } from './stop-when.ts'
import type { Translator } from './translator.ts'

const CUT_OFF = 'The tool was not run, because the reply was cut off.'
const FINAL = 'The tool was not run: it has no `execute`, and its call ended the turn.'

/** What is known of the step that an attempt ended with. */
export interface LastStep {
  tools?: ToolSet
  finishReason?: FinishReason
  stopWhen?: StopWhen
  /** The turn's steps, ending with this one. It is absent if the SDK did not show this one. */
  steps?: Step[]
}

/** Picks the open calls that a client is to run: those of tools with no `execute`. If none may run, it fails them. */
export async function* clientCallsOf(
  translator: Translator,
  { tools = {}, finishReason = 'stop', stopWhen, steps }: LastStep,
): AsyncGenerator<AgentEvent, ClientCalls | undefined> {
  const toolOf = (key: string): ToolSet[string] | undefined => tools[translator.calls.get(key)!.toolName]
  const keys = translator.running.filter((key) => toolOf(key) && !toolOf(key)!.execute)
  if (keys.length === 0) return undefined
  // After any other reason, the SDK runs none of the server's tools either.
  const isWhole = finishReason === 'stop' || finishReason === 'tool-calls'
  if (!isWhole || (steps && (await stopsAtCalls(stopWhen, steps, keys)))) {
    for (const key of keys) yield* await failCall(translator, key, isWhole ? FINAL : CUT_OFF)
    return undefined
  }
  const isPlain = keys.every((key) => !toolOf(key)!.outputSchema && !toolOf(key)!.toModelOutput)
  return { keys, isPlain, isLast: steps && (await isLastStep(stopWhen, steps)) }
}

/** Gives each of a client's calls its result. */
export async function* applyResults(
  translator: Translator,
  keys: string[],
  answers: Record<string, Answer>,
  tools: ToolSet | undefined,
): AsyncGenerator<AgentEvent> {
  for (const key of keys) {
    const answer = answers[key]
    if (answer?.decision !== 'result') yield* await failCall(translator, key, denial(answer))
    else if (answer.errorText !== undefined) yield* await failCall(translator, key, answer.errorText)
    else yield* await completeCall(translator, key, answer.output, tools)
  }
}

function completeCall(translator: Translator, key: string, output: unknown, tools?: ToolSet): Promise<AgentEvent[]> {
  const { toolName, input } = translator.calls.get(key)!
  const result = { type: 'tool-result', toolCallId: key, toolName, input, output } as PartOf<'tool-result'>
  return modelOutputOfClient(result, tools).then(
    (forModel) => [translator.complete(result, forModel)],
    (error: unknown) => failCall(translator, key, error),
  )
}

function failCall(translator: Translator, key: string, error: unknown): Promise<AgentEvent[]> {
  const { toolName, input } = translator.calls.get(key)!
  return translator.translate({ type: 'tool-error', toolCallId: key, toolName, input, error })
}
