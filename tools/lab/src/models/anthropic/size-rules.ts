import type { Rule } from '../dialect.ts'
import { countPdfPages, IMAGE_TYPES, measureImage } from '../media.ts'
import { bytesIn, MB } from '../size.ts'
import { blocksOfType, type Body, DOCS, realWindow, tokensOf } from './request.ts'

const VISION = `${DOCS}/build-with-claude/vision`

/** The images or documents that a request holds as base64. */
function inline(body: Body, type: 'image' | 'document'): { path: string; mediaType: string; data: string }[] {
  return blocksOfType(body, type).flatMap(({ block: { source }, path }) =>
    source?.type === 'base64'
      ? { path: `${path}.${type}.source.base64`, mediaType: source.media_type ?? '', data: source.data ?? '' }
      : [],
  )
}

/** The most images or PDF pages in one request. */
const mediaLimit = (body: Body): number => (realWindow(body) > 200_000 ? 600 : 100)

/** Attachments, and the size of a request. */
export const sizeRules: Rule<Body>[] = [
  {
    name: 'request-size',
    source: `${DOCS}/api/errors`,
    *faults(body) {
      if (bytesIn(body) > 32 * MB)
        yield { status: 413, message: 'Request exceeds the maximum allowed number of bytes.' }
    },
  },
  {
    name: 'image-type',
    source: VISION,
    *faults(body) {
      for (const { path, mediaType, data } of inline(body, 'image')) {
        if (!IMAGE_TYPES.includes(mediaType))
          yield `${path}.media_type: Input should be 'image/jpeg', 'image/png', 'image/gif' or 'image/webp'`
        if (!data) yield `${path}: image cannot be empty`
        if (measureImage(data)?.mediaType !== mediaType)
          yield `${path}.data: The image was specified using the ${mediaType} media type, but does not appear to be a valid ${mediaType.slice('image/'.length)} image`
      }
    },
  },
  {
    name: 'image-bytes',
    source: VISION,
    *faults(body) {
      for (const { path, data } of inline(body, 'image'))
        if (data.length > 10 * MB) yield `${path}: image exceeds 10 MB maximum: ${data.length} bytes > ${10 * MB} bytes`
    },
  },
  {
    name: 'image-pixels',
    source: VISION,
    *faults(body) {
      const isMany = blocksOfType(body, 'image').length > 20
      const limit = isMany ? 2000 : 8000
      for (const { path, data } of inline(body, 'image')) {
        const { width, height } = measureImage(data)!
        if (Math.max(width, height) > limit)
          yield `${path}.data: At least one of the image dimensions exceed max allowed size${isMany ? ' for many-image requests' : ''}: ${limit} pixels`
      }
    },
  },
  {
    name: 'media-count',
    source: VISION,
    *faults(body) {
      const images = blocksOfType(body, 'image').length
      const documents = inline(body, 'document').length
      if (images + documents > mediaLimit(body))
        yield `too many images and documents: ${images} + ${documents} > ${mediaLimit(body)}`
    },
  },
  {
    name: 'pdf',
    source: `${DOCS}/build-with-claude/context-windows`,
    *faults(body) {
      let total = 0
      for (const { path, mediaType, data } of inline(body, 'document')) {
        if (mediaType !== 'application/pdf') yield `${path}.media_type: Input should be 'application/pdf'`
        const pages = countPdfPages(data)
        if (!pages) yield `${path}.data: The PDF specified was not valid.`
        total += pages ?? 0
        if (total > mediaLimit(body)) yield `${path}.data: A maximum of ${mediaLimit(body)} PDF pages may be provided.`
      }
    },
  },
  {
    name: 'context-window',
    source: `${DOCS}/build-with-claude/context-windows`,
    *faults(body, { window = realWindow(body) }) {
      const tokens = tokensOf(body)
      if (tokens > window) yield `prompt is too long: ${tokens} tokens > ${window} maximum`
    },
  },
]
