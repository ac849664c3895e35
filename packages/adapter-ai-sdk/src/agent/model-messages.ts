import { type Content, type HistoryMessage, textOf } from '@inkfirst/core'
import type { AssistantBlock, ToolResultBlock } from '@inkfirst/core/internal'
import type { AssistantContent, FilePart, ImagePart, ModelMessage, TextPart, ToolResultPart } from 'ai'

export function modelMessages(history: HistoryMessage[]): ModelMessage[] {
  // The SDK wants a result to name its tool.
  const names = new Map<string, string>()
  return history.flatMap((message): ModelMessage[] => {
    if (message.role === 'assistant') {
      for (const block of message.content) if (block.type === 'tool_use') names.set(block.id, block.name)
      return [{ role: 'assistant', content: message.content.map(assistantPart) }]
    }
    const results = message.content.filter((block) => block.type === 'tool_result')
    const said = message.content.filter((block) => block.type !== 'tool_result')
    const messages: ModelMessage[] = [
      { role: 'tool', content: results.map((result) => resultPart(result, names.get(result.tool_use_id)!)) },
      { role: 'user', content: said.map(userPart) },
    ]
    return messages.filter(({ content }) => content.length > 0)
  })
}

function assistantPart(block: AssistantBlock): Exclude<AssistantContent, string>[number] {
  if (block.type === 'text') return block
  if (block.type === 'tool_use')
    return { type: 'tool-call', toolCallId: block.id, toolName: block.name, input: block.input }
  return { type: 'reasoning', text: block.thinking, providerOptions: { anthropic: { signature: block.signature } } }
}

function userPart(block: Content[number]): TextPart | ImagePart | FilePart {
  if (block.type === 'text') return block
  const { data, media_type: mediaType } = block.source
  return block.type === 'image' ? { type: 'image', image: data, mediaType } : { type: 'file', data, mediaType }
}

function resultPart(result: ToolResultBlock, toolName: string): ToolResultPart {
  return { type: 'tool-result', toolCallId: result.tool_use_id, toolName, output: outputOf(result) }
}

function outputOf({ content, is_error: isError }: ToolResultBlock): ToolResultPart['output'] {
  if (isError) return { type: 'error-text', value: textOf(content) }
  if (content.every((block) => block.type === 'text')) return { type: 'text', value: textOf(content) }
  const value = content.map((block) => {
    if (block.type === 'text') return block
    const file = { data: block.source.data, mediaType: block.source.media_type }
    return block.type === 'image' ? { type: 'image-data' as const, ...file } : { type: 'file-data' as const, ...file }
  })
  return { type: 'content', value }
}
