import { type Reply, type ReplyContext, unsupportedStep } from '../dialect.ts'
import { newId } from '../seal.ts'
import type { Body, Message, ToolCall } from './request.ts'

export function reply({ model }: Body, { send, inputTokens = 10 }: ReplyContext): Reply {
  const completion = { id: newId('chatcmpl'), created: Math.floor(Date.now() / 1000), model }
  const message: Message & { content: string | null } = { role: 'assistant', content: null }
  const chunk = (choice: object, more?: object): void =>
    send({ ...completion, object: 'chat.completion.chunk', choices: [{ index: 0, ...choice }], ...more })
  const write = (field: 'content' | 'reasoning_content' | 'refusal', pieces: string[]): void => {
    message[field] = (message[field] ?? '') + pieces.join('')
    for (const piece of pieces) chunk({ delta: { [field]: piece } })
  }
  chunk({ delta: { role: 'assistant' } })
  return {
    block(step) {
      if ('text' in step) write('content', step.text)
      else if ('thinking' in step) write('reasoning_content', step.thinking)
      else if ('refusal' in step) write('refusal', [step.refusal])
      else if ('tool' in step) {
        const call: ToolCall = {
          id: step.id ?? newId('call'),
          type: 'function',
          function: { name: step.tool, arguments: JSON.stringify(step.input) },
        }
        const index = (message.tool_calls ??= []).push(call) - 1
        chunk({ delta: { tool_calls: [{ index, ...call }] } })
      } else unsupportedStep('Chat completions', step)
    },
    end() {
      const finish_reason = message.tool_calls ? 'tool_calls' : 'stop'
      const usage = { prompt_tokens: inputTokens, completion_tokens: 7, total_tokens: inputTokens + 7 }
      chunk({ delta: {}, finish_reason }, { usage })
      send('[DONE]')
      return { ...completion, object: 'chat.completion', choices: [{ index: 0, message, finish_reason }], usage }
    },
  }
}
