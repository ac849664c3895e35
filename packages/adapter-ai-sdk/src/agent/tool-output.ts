import { type Content, textContent } from '@inkfirst/core'
import type { JSONValue, ToolResultPart, ToolSet, TypedToolResult } from 'ai'
import type { Given } from './given.ts'
import { asOn6, hasBytes, type OutputPart } from './output-files.ts'

export type Output = ToolResultPart['output']

export const DENIED = 'The call was denied.'

/** A tool's result as the SDK gives it to the model. The stream has only what the tool returned. */
export async function modelOutput(result: TypedToolResult<ToolSet>, tools: ToolSet = {}): Promise<Output> {
  const { toolCallId, input, output } = result
  const converted = await tools[result.toolName]?.toModelOutput?.({ toolCallId, input, output })
  if (converted) return converted.type === 'content' ? { ...converted, value: converted.value.map(asOn6) } : converted
  return typeof output === 'string'
    ? { type: 'text', value: output }
    : { type: 'json', value: (output ?? null) as JSONValue }
}

export function contentOf(output: Output): Content {
  if (output.type === 'content') return output.value.map(asOn6).flatMap(blocksOf)
  return asText('value' in output ? output.value : (output.reason ?? DENIED))
}

/** What a chat shows of a tool that the provider ran. Its encrypted fields are for that provider alone. */
export function shownOf(output: Output): Content {
  if (output.type !== 'json') return contentOf(output)
  return textContent(
    JSON.stringify(output.value, (key, value: unknown) => (/^encrypted/i.test(key) ? undefined : value)),
  )
}

/** What must be kept beside an output's content to give it back. */
export function keptOf(output: Output): Given['output'] {
  if (output.type === 'json') return typeof output.value === 'string' ? output : 'json'
  if (output.type !== 'content') return output.type === 'text' ? undefined : output
  const hasOtherParts = output.value.some((part) => part.type !== 'text' && !hasBytes(part))
  return hasOtherParts && !output.value.some(hasBytes) ? output : undefined
}

function asText(value: unknown): Content {
  return textContent(typeof value === 'string' ? value : JSON.stringify(value ?? null))
}

function blocksOf(part: OutputPart): Content {
  if (part.type === 'text') return textContent(part.text)
  if (!hasBytes(part)) return asText(part)
  const source = { type: 'base64', media_type: part.mediaType, data: part.data } as const
  if (/^image\/(png|jpeg|gif|webp)$/.test(part.mediaType)) return [{ type: 'image', source }]
  if (part.mediaType === 'application/pdf') return [{ type: 'document', source }]
  return textContent(`[A file of type ${part.mediaType}, which the chat does not keep]`)
}
