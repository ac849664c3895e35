import { base64In, countPdfPages, measureImage } from './media.ts'

export const MB = 1024 * 1024

const PIXELS_PER_TOKEN = 750
/** Providers scale a large image down, so its cost has a ceiling. */
const MOST_IMAGE_TOKENS = 1600
const PDF_PAGE_TOKENS = 1500
/** A model does not read these fields as text. */
const UNREAD = new Set(['signature', 'thoughtSignature', 'encrypted_content', 'cache_control', 'id'])

/** Four ASCII characters make a token. Each further byte of a character in another script costs half of one. */
function textTokens(text: string): number {
  return text.length / 4 + (Buffer.byteLength(text) - text.length) / 2
}

function mediaTokens(base64: string): number | undefined {
  const image = measureImage(base64)
  if (image) return Math.min(MOST_IMAGE_TOKENS, (image.width * image.height) / PIXELS_PER_TOKEN)
  const pages = countPdfPages(base64)
  return pages && pages * PDF_PAGE_TOKENS
}

function tokensIn(value: unknown, key: string, parent: object): number {
  if (UNREAD.has(key)) return 0
  if (typeof value === 'string') {
    const isInline = key === 'data' && ('media_type' in parent || 'mimeType' in parent)
    const base64 = isInline ? value : /^(image_url|url|file_data)$/.test(key) && base64In(value)
    return (base64 && mediaTokens(base64)) || textTokens(value)
  }
  if (typeof value !== 'object' || value === null) return 0
  return Object.entries(value).reduce((sum, [name, field]) => sum + tokensIn(field, name, value), 0)
}

/** A repeatable estimate of the tokens in parts of a request: text by its characters, images by their pixels and PDFs by their pages. */
export const estimateTokens = (...parts: unknown[]): number => Math.ceil(tokensIn(parts, '', {}))

export const bytesIn = (body: object): number => Buffer.byteLength(JSON.stringify(body))
