import { maybe } from '@inkfirst/adapter-kit'
import { type Attachment, type Content, textContent } from '@inkfirst/core'
import { z } from 'zod'

/** A piece of a message or of a tool's output, in the spelling of the Responses API, of MCP or of the app server. */
const Part = z.object({
  type: z.string().catch('unknown'),
  text: maybe(z.string()),
  image_url: maybe(z.string()),
  imageUrl: maybe(z.string()),
  data: maybe(z.string()),
  mimeType: maybe(z.string()),
  uri: maybe(z.string()),
  resource: maybe(z.object({ text: maybe(z.string()) })),
})
export type Part = z.infer<typeof Part>

/** A string counts as one part. */
export const Parts = z
  .union([z.string().transform((text): Part[] => [{ type: 'text', text }]), z.array(Part.catch({ type: 'unknown' }))])
  .catch([])

export function contentOf(parts: Part[]): Content {
  return parts.flatMap(({ type, text, image_url, imageUrl, data, mimeType, uri, resource }): Content => {
    const url = image_url ?? imageUrl
    if (url) return [imageAt(url)]
    if (type === 'image' && data && mimeType) return [image(mimeType, data)]
    return textContent(text ?? resource?.text ?? uri ?? `[${type}]`)
  })
}

export function image(mediaType: string, data: string): Attachment {
  return { type: 'image', source: { type: 'base64', media_type: mediaType, data } }
}

function imageAt(url: string): Content[number] {
  const [prefix, mediaType] = /^data:([^;,]+)(?:;[^,]*)?;base64,/.exec(url) ?? []
  return prefix ? image(mediaType!, url.slice(prefix.length)) : { type: 'text', text: `[image: ${url}]` }
}
