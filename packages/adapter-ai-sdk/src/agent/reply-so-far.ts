import { textOf } from '@inkfirst/core'
import type { ModelMessage, ToolCallPart, ToolResultPart, UIMessage } from 'ai'
import { partsOf } from './binding.ts'
import { contentOf } from './tool-output.ts'

type UIPart = UIMessage['parts'][number]

/** What the model has said since the last user message, as the `UIMessage` that a UI message stream goes on with. */
export function replySoFar(id: string, messages: ModelMessage[]): UIMessage {
  const since = messages.slice(messages.findLastIndex(({ role }) => role === 'user') + 1)
  const parts = since.flatMap((message, index): UIPart[] => {
    if (message.role !== 'assistant') return []
    const end = since.findIndex(({ role }, other) => other > index && role === 'assistant')
    const step = since.slice(index, end < 0 ? undefined : end).flatMap(partsOf)
    const results = step.filter((part) => part.type === 'tool-result')
    const said = partsOf(message).flatMap((part): UIPart[] => {
      if (part.type === 'text' || part.type === 'reasoning')
        return [{ type: part.type, text: part.text, state: 'done' }]
      return part.type === 'tool-call' ? [toolPart(part, results)] : []
    })
    return [{ type: 'step-start' }, ...said]
  })
  return { id, role: 'assistant', parts }
}

function toolPart({ toolName, toolCallId, input, providerExecuted }: ToolCallPart, results: ToolResultPart[]): UIPart {
  const call = { type: `tool-${toolName}`, toolCallId, input, providerExecuted } as const
  const output = results.find((result) => result.toolCallId === toolCallId)?.output
  if (!output) return { ...call, state: 'input-available' }
  if (output.type === 'json') return { ...call, state: 'output-available', output: output.value }
  const text = textOf(contentOf(output))
  return output.type === 'text' || output.type === 'content'
    ? { ...call, state: 'output-available', output: text }
    : { ...call, state: 'output-error', errorText: text }
}
