import type { Attachment } from '@inkfirst/client'

export const IMAGE_TYPES = ['image/png', 'image/jpeg', 'image/gif', 'image/webp']
export const FILE_TYPES = [...IMAGE_TYPES, 'application/pdf']

/** As base64, this is just under the most that a message can hold. */
const MAX_MIB = 23

export async function attachmentFrom(file: File): Promise<Attachment> {
  if (!FILE_TYPES.includes(file.type)) throw new Error(`${file.name} is not a PNG, JPEG, GIF, WebP or PDF file.`)
  if (file.size > MAX_MIB * 2 ** 20) throw new Error(`${file.name} is larger than ${MAX_MIB} MiB.`)
  const url = await new Promise<string>((resolve, reject) => {
    const reader = new FileReader()
    reader.onload = () => resolve(reader.result as string)
    reader.onerror = () => reject(reader.error)
    reader.readAsDataURL(file)
  })
  return {
    type: IMAGE_TYPES.includes(file.type) ? 'image' : 'document',
    source: { type: 'base64', media_type: file.type, data: url.slice(url.indexOf(',') + 1) },
  }
}
