import type { ToolResultPart } from 'ai'
import { isSdk7 } from '../sdk-version.ts'

// A file in a tool's output is `image-data` or `file-data` on AI SDK 6. 7 logs a warning for those at each request, and
// has one `file` part instead. The rest of the adapter and the journal use the form of 6, which both versions take.

type Output = ToolResultPart['output']
export type OutputPart = Extract<Output, { type: 'content' }>['value'][number]

interface File7 {
  type: 'file'
  mediaType: string
  data:
    | { type: 'data'; data: string | Uint8Array | ArrayBuffer }
    | { type: 'text'; text: string }
    | { type: 'url'; url: URL }
    | { type: 'reference' }
}

/** How each kind of image begins in base64. On 7, a media type can be just `image`. */
const IMAGE_TYPES = { iVBOR: 'image/png', '/9j/': 'image/jpeg', R0lG: 'image/gif', UklG: 'image/webp' }

export function asOn6(part: OutputPart | File7): OutputPart {
  if (part.type !== 'file') return part
  const { data: file, ...rest } = part
  if (file.type === 'reference') return part as never
  if (file.type === 'url') return { ...rest, type: 'file-url', url: String(file.url) }
  const data = base64Of(file.type === 'text' ? Buffer.from(file.text) : file.data)
  if (!part.mediaType.startsWith('image')) return { ...rest, type: 'file-data', data }
  const [, mediaType = part.mediaType] = Object.entries(IMAGE_TYPES).find(([start]) => data.startsWith(start)) ?? []
  return { ...rest, type: 'image-data', mediaType, data }
}

export function asInstalled(output: Output): Output {
  return isSdk7 && output.type === 'content' ? { ...output, value: output.value.map(asOn7) as OutputPart[] } : output
}

function asOn7(part: OutputPart): OutputPart | File7 {
  if (part.type === 'image-data' || part.type === 'file-data')
    return { ...part, type: 'file', data: { type: 'data', data: part.data } }
  if (part.type !== 'file-url' || !part.mediaType) return part
  const { url, mediaType, providerOptions } = part
  return { type: 'file', mediaType, providerOptions, data: { type: 'url', url: new URL(url) } } as File7
}

/** Whether the part holds a file's bytes, and not just a reference to it. */
export function hasBytes(part: OutputPart): part is Extract<OutputPart, { data: string }> {
  return 'data' in part && typeof part.data === 'string'
}

export function base64Of(data: string | Uint8Array | ArrayBuffer): string {
  return typeof data === 'string' ? data : Buffer.from(new Uint8Array(data)).toString('base64')
}
