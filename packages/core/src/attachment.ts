import type { Attachment, Content } from './content.ts'
import { IMAGE_TYPES } from './image-size.ts'

// An attachment that a model refuses stays in the history, and would fail every later turn.

const MAX_IMAGE_BYTES = 20 * 1024 * 1024
const MAX_IMAGE_SIDE = 16_384

export interface AttachmentFault {
  code: 'invalid_input' | 'too_large'
  /** Goes on from "The attachment". */
  why: string
  /** The kind of image that it is, if it says otherwise. */
  realType?: string
}

export function attachmentFault({ type, source }: Attachment): AttachmentFault | undefined {
  const invalid = (why: string, realType?: string): AttachmentFault => ({ code: 'invalid_input', why, realType })
  const bytes = decoded(source.data)
  if (bytes === undefined) return invalid('is not base64')
  if (type === 'document') {
    const isPdf = source.media_type === 'application/pdf' && bytes.slice(0, 1024).includes('%PDF')
    return isPdf ? undefined : invalid('is not a PDF document')
  }
  if (bytes.length > MAX_IMAGE_BYTES) return { code: 'too_large', why: 'is over the limit of 20 MiB for an image' }
  const [realType, format] = Object.entries(IMAGE_TYPES).find(([, { start }]) => start.test(bytes.slice(0, 12))) ?? []
  if (!format) return invalid('is not a PNG, JPEG, GIF or WebP image')
  const size = format.sizeOf(bytes)
  if (!size?.every((side) => side > 0)) return invalid(`is a damaged or incomplete ${realType}`)
  if (Math.max(...size) > MAX_IMAGE_SIDE)
    return { code: 'too_large', why: `has ${size.join(' × ')} pixels, over the limit of 16,384 a side` }
  return realType === source.media_type ? undefined : invalid(`is ${realType}, not ${source.media_type}`, realType)
}

/** Tools and imports bring attachments that nobody could refuse. A model gets them mended, or a note instead. */
export function fitForModel(attachment: Attachment): Content[number] {
  const fault = attachmentFault(attachment)
  if (!fault) return attachment
  if (fault.realType) return { ...attachment, source: { ...attachment.source, media_type: fault.realType } }
  return { type: 'text', text: `[An attachment was left out: it ${fault.why}.]` }
}

function decoded(base64: string): string | undefined {
  try {
    return atob(base64)
  } catch {
    return undefined
  }
}
