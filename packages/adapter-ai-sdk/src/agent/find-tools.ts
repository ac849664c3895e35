import type { AgentEvent } from '@inkfirst/core'
import type { ModelMessage, ToolSet } from 'ai'
import { Attempt } from './attempt.ts'
import type { Streamed } from './stream-part.ts'
import { usageOf } from './translator.ts'

export type Call = (messages: ModelMessage[], signal: AbortSignal) => Streamed | PromiseLike<Streamed>

/**
 * The tools that the app's `call` has for these messages, if one of them has one of these names. Only `call` knows them,
 * so it is run up to its first request, which is never sent.
 */
export async function* findTools(
  call: Call,
  messages: ModelMessage[],
  signal: AbortSignal,
  names: string[],
): AsyncGenerator<AgentEvent, ToolSet | undefined> {
  let found: ToolSet | undefined
  const isWanted = (tools: ToolSet = {}): boolean => names.some((name) => name in tools)
  const attempt = new Attempt({
    messages,
    signal,
    approved: [],
    onTools: (tools) => void (found = isWanted(tools) ? tools : found),
    allows: async () => false,
    isDoomed: async ({ tools }) => isWanted(tools),
  })
  for await (const part of attempt.run((over) => call(messages, over))) {
    if (part.type === 'error') throw part.error
    if (part.type === 'start-step') break
  }
  yield* attempt.takeSteps().map(usageOf)
  return found
}
