import { type Content, textContent } from '@inkfirst/core'
import type { ToolResultPart, ToolSet, TypedToolResult } from 'ai'

type Output = ToolResultPart['output']

/** A tool's result as the model is given it, since later turns take it from the journal. */
export async function resultContent(result: TypedToolResult<ToolSet>, tools: ToolSet = {}): Promise<Content> {
  const { toolCallId, input, output } = result
  const converted = await tools[result.toolName]?.toModelOutput?.({ toolCallId, input, output })
  if (!converted) return asText(output)
  if (converted.type === 'content') return converted.value.flatMap(blocksOf)
  return asText('value' in converted ? converted.value : converted.reason)
}

function asText(value: unknown): Content {
  return textContent(typeof value === 'string' ? value : JSON.stringify(value ?? null))
}

function blocksOf(part: Extract<Output, { type: 'content' }>['value'][number]): Content {
  if (part.type === 'text') return textContent(part.text)
  if (!('data' in part)) return asText(part)
  const source = { type: 'base64', media_type: part.mediaType, data: part.data } as const
  if (/^image\/(png|jpeg|gif|webp)$/.test(part.mediaType)) return [{ type: 'image', source }]
  if (part.mediaType === 'application/pdf') return [{ type: 'document', source }]
  return textContent(`[A file of type ${part.mediaType}, which the chat does not keep]`)
}
