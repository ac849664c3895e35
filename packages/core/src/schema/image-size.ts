// Reads an image's frame, not its pixels. `bytes` has one character for each byte.

type Size = [width: number, height: number]

/** For each type: how its files start, and the size of one that is whole. */
export const IMAGE_TYPES: Record<string, { start: RegExp; sizeOf: (bytes: string) => Size | undefined }> = {
  'image/png': { start: /^\x89PNG\r\n.\n/s, sizeOf: png },
  'image/jpeg': { start: /^\xff\xd8\xff/, sizeOf: jpeg },
  'image/gif': { start: /^GIF8[79]a/, sizeOf: gif },
  'image/webp': { start: /^RIFF.{4}WEBP/s, sizeOf: webp },
}

/** Past the end these give NaN, which fails every comparison. */
function bigEndian(bytes: string, at: number, length: number): number {
  return length === 0 ? 0 : bigEndian(bytes, at, length - 1) * 256 + bytes.charCodeAt(at + length - 1)
}

function littleEndian(bytes: string, at: number, length: number): number {
  return length === 0 ? 0 : bytes.charCodeAt(at) + 256 * littleEndian(bytes, at + 1, length - 1)
}

function png(bytes: string): Size | undefined {
  if (!bytes.startsWith('IHDR', 12)) return undefined
  let hasPixels = false
  for (let at = 8; at + 12 <= bytes.length; at += 12 + bigEndian(bytes, at, 4)) {
    hasPixels ||= bytes.startsWith('IDAT', at + 4)
    if (hasPixels && bytes.startsWith('IEND', at + 4)) return [bigEndian(bytes, 16, 4), bigEndian(bytes, 20, 4)]
  }
  return undefined
}

const JPEG_FRAMES = new Set([0xc0, 0xc1, 0xc2, 0xc3, 0xc5, 0xc6, 0xc7, 0xc9, 0xca, 0xcb, 0xcd, 0xce, 0xcf])

/** Phones put more after the end marker, and some writers pad between segments. */
function jpeg(bytes: string): Size | undefined {
  for (let at = 2; at >= 0 && at + 9 <= bytes.length; at = bytes.indexOf('\xff', at)) {
    const marker = bytes.charCodeAt(at + 1)
    if (JPEG_FRAMES.has(marker))
      return bytes.includes('\xff\xd9', at) ? [bigEndian(bytes, at + 7, 2), bigEndian(bytes, at + 5, 2)] : undefined
    at += marker === 0xff ? 1 : 2 + bigEndian(bytes, at + 2, 2)
  }
  return undefined
}

/** Models look at the first frame only, so that is what must be whole. */
function gif(bytes: string): Size | undefined {
  const palette = (flags: number): number => (flags & 0x80 ? 6 << (flags & 7) : 0)
  const afterBlocks = (at: number): number => {
    while (bytes.charCodeAt(at) > 0) at += 1 + bytes.charCodeAt(at)
    return at + 1
  }
  let at = 13 + palette(bytes.charCodeAt(10))
  while (bytes[at] === '!') at = afterBlocks(at + 2)
  if (bytes[at] !== ',' || afterBlocks(at + 11 + palette(bytes.charCodeAt(at + 9))) > bytes.length) return undefined
  return [littleEndian(bytes, 6, 2), littleEndian(bytes, 8, 2)]
}

function webp(bytes: string): Size | undefined {
  if (littleEndian(bytes, 4, 4) + 8 > bytes.length) return undefined
  switch (bytes.slice(12, 16)) {
    case 'VP8 ':
      return [littleEndian(bytes, 26, 2) & 0x3fff, littleEndian(bytes, 28, 2) & 0x3fff]
    case 'VP8L':
      return [1 + (littleEndian(bytes, 21, 2) & 0x3fff), 1 + ((littleEndian(bytes, 22, 3) >> 6) & 0x3fff)]
    case 'VP8X':
      return [1 + littleEndian(bytes, 24, 3), 1 + littleEndian(bytes, 27, 3)]
    default:
      return undefined
  }
}
