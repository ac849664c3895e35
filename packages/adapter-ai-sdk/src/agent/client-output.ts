import { asSchema, type ToolSet } from 'ai'
import { z } from 'zod'
import type { PartOf } from './stream-part.ts'
import { modelOutput, type Output } from './tool-output.ts'

/** A schema's error can list a fault for each element of a long output. */
const MAX_FAULT_LENGTH = 2000

type ContentPart = Extract<Output, { type: 'content' }>['value'][number]

/** What the model is given of a client's output. It throws if the tool's schema or its `toModelOutput` refuses that. */
export async function modelOutputOfClient(result: PartOf<'tool-result'>, tools: ToolSet = {}): Promise<Output> {
  const schema = tools[result.toolName]?.outputSchema
  const checked = schema && (await asSchema(schema).validate?.(result.output))
  if (checked && !checked.success)
    throw new Error(`The client's output is not valid: ${checked.error.message.slice(0, MAX_FAULT_LENGTH)}`)
  const output = await modelOutput(checked ? { ...result, output: checked.value } : result, tools)
  return output.type === 'content' ? { ...output, value: output.value.map(withoutLink) } : output
}

/** The SDK downloads a URL that the model can't read itself, also one that stands in place of a file's data. */
function withoutLink(part: ContentPart): ContentPart {
  if ('url' in part) return { type: 'text', text: `[A link, which was not opened: ${part.url}]` }
  if (!('data' in part)) return part
  // Browsers give a file as a data URL.
  const data = z.base64().safeParse(String(part.data).replace(/^data:[^,]*;base64,/, '')).data
  return data ? { ...part, data } : { type: 'text', text: '[A file that was left out, because its data is not base64]' }
}
