import { imageSize } from 'image-size'

export const IMAGE_TYPES = ['image/jpeg', 'image/png', 'image/gif', 'image/webp']

export interface ImageFacts {
  mediaType: string
  width: number
  height: number
}

/** Returns `undefined` for bytes that are no image. */
export function measureImage(base64: string): ImageFacts | undefined {
  try {
    const { type, width, height } = imageSize(Buffer.from(base64, 'base64'))
    return { mediaType: `image/${type === 'jpg' ? 'jpeg' : type}`, width, height }
  } catch {
    return undefined
  }
}

/** Counts the page objects that are not compressed, and at least one. Returns `undefined` for bytes that are no PDF. */
export function countPdfPages(base64: string): number | undefined {
  const text = Buffer.from(base64, 'base64').toString('latin1')
  return text.startsWith('%PDF-') ? (text.match(/\/Type\s*\/Page\b/g)?.length ?? 1) : undefined
}

/** The base64 in a data URL, or `undefined` for any other text. */
export function base64In(url = ''): string | undefined {
  const header = /^data:[^,]*;base64,/.exec(url)
  return header ? url.slice(header[0].length) : undefined
}
