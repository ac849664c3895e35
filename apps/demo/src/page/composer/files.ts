import type { Attachment } from '@inkfirst/client'

/** How each kind of file begins. A file's name, and so the type that a browser gives it, may be wrong. */
const STARTS = {
  'image/png': /^\x89PNG/,
  'image/jpeg': /^\xff\xd8\xff/,
  'image/gif': /^GIF8[79]a/,
  'image/webp': /^RIFF.{4}WEBP/s,
  'application/pdf': /^%PDF-/,
}

export const IMAGE_TYPES = Object.keys(STARTS).filter((type) => type.startsWith('image/'))

/** The most that a message can hold of each. A PDF's limit is that of the whole message, as base64. */
const MAX_MIB = { image: 20, application: 23, text: 4 }

export async function attachmentFrom(file: File): Promise<Attachment> {
  const { name } = file
  const start = await file
    .slice(0, 12)
    .arrayBuffer()
    .catch(() => {
      throw new Error(`${name} is a folder, or can’t be read.`)
    })
  const type = typeOf(String.fromCharCode(...new Uint8Array(start)))
  const limit = MAX_MIB[type.split('/')[0] as keyof typeof MAX_MIB]
  if (type === 'text/plain' && !(await isText(file.slice(0, limit * 2 ** 20))))
    throw new Error(`${name} is not a PNG, JPEG, GIF, WebP, PDF or UTF-8 text file.`)
  if (file.size > limit * 2 ** 20) throw new Error(`${name} is larger than ${limit} MiB.`)
  return {
    type: IMAGE_TYPES.includes(type) ? 'image' : 'document',
    name: name.slice(-255) || undefined,
    source: { type: 'base64', media_type: type, data: await base64Of(file) },
  }
}

function typeOf(start: string): string {
  return Object.entries(STARTS).find(([, pattern]) => pattern.test(start))?.[0] ?? 'text/plain'
}

async function isText(blob: Blob): Promise<boolean> {
  const bytes = await blob.arrayBuffer()
  try {
    // The start of a large file may end inside a character.
    return !new TextDecoder('utf-8', { fatal: true }).decode(bytes, { stream: true }).includes('\0')
  } catch {
    return false
  }
}

function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader()
    reader.onload = () => resolve((reader.result as string).split(',')[1] ?? '')
    reader.onerror = () => reject(reader.error)
    reader.readAsDataURL(file)
  })
}
