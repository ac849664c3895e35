import { isUtf8 } from 'node:buffer'
import { type Attachment, type Content, type Fields, InkfirstError, textOf } from '@inkfirst/core'
import { isDeepEqualData } from 'ai'
import { z } from 'zod'
import { filesOf, type Part } from '../parts.ts'
import type { UserPart } from '../protocol.ts'

// A model is given a message's `content`. Its `details` list the parts as the user sent them, and point into the content
// for their words and bytes, so that nothing large is stored twice.

const Placed = z.object({
  /** The part, without the `text` or `url` that the content has. */
  part: z.looseObject({ type: z.string() }),
  /** Where its words are in the message's text. */
  range: z.tuple([z.number(), z.number()]).optional(),
  attachment: z.number().optional(),
  /** The start of that attachment's data URL. */
  prefix: z.string().optional(),
})
type Placed = z.infer<typeof Placed>
const Layout = z.object({ parts: z.array(Placed) })

type FilePart = Extract<UserPart, { type: 'file' }>

export interface Stored {
  text: string
  attachments?: Attachment[]
  details?: Fields
}

/** A part, and what the model gets of it. */
interface Piece {
  placed: Placed
  block?: Content[number]
}

const NO_WORDS = '[This message has only data for the app.]'
const LONGEST_LINK = 8192
const IMAGE = /^image\/(?:png|jpeg|gif|webp)$/
/** The host's limit for the `details` of a message that is sent. An import has none. */
const LONGEST_DETAILS = 131_072

/**
 * A user's parts as a message for the host. A message that `isStored` was accepted long ago, so none of its files is
 * refused: one that no model can read is kept in `details`.
 */
export function messageOf(parts: UserPart[], { isStored = false } = {}): { content: Content; details?: Fields } {
  const pieces = parts.map((part) => pieceOf(part, isStored))
  // A chat's title is the start of its first text, so a link comes after what the user typed.
  const isLink = ({ placed, block }: Piece): boolean => placed.part.type === 'file' && block?.type === 'text'
  const content: Content = []
  let [attachments, offset] = [0, 0]
  for (const { placed, block } of [...pieces.filter((piece) => !isLink(piece)), ...pieces.filter(isLink)]) {
    if (!block) continue
    content.push(block)
    if (block.type !== 'text') placed.attachment = attachments++
    else if (placed.part.type === 'text') placed.range = [offset, offset + block.text.length]
    if (block.type === 'text') offset += block.text.length + '\n\n'.length
  }
  if (content.length === 0 && parts.some(({ type }) => type !== 'text')) content.push({ type: 'text', text: NO_WORDS })
  const isPlain = isDeepEqualData(userParts(storedOf(content)), parts)
  return { content, details: isPlain ? undefined : { parts: pieces.map(({ placed }) => placed) } }
}

export function storedOf(content: Content): Stored {
  return { text: textOf(content), attachments: content.filter((block) => block.type !== 'text') }
}

/** A message's parts as they were sent. One that came another way has its files, and then its text. */
export function userParts({ text, attachments, details }: Stored): Part[] {
  const layout = Layout.safeParse(details).data
  if (!layout) return [...filesOf({ attachments }), ...(text ? [{ type: 'text' as const, text }] : [])]
  return layout.parts.flatMap(({ part, range, attachment, prefix = '' }) => {
    if (attachment === undefined) return range ? { ...part, text: text.slice(...range) } : part
    const file = attachments?.[attachment]
    return file ? { ...part, url: prefix + file.source.data } : []
  }) as Part[]
}

/** An imported message's `details`, without the bytes of its unreadable files if the host would not take them again. */
export function sendable(details: Fields | undefined): Fields | undefined {
  const layout = Layout.safeParse(details).data
  if (!layout || JSON.stringify(details).length <= LONGEST_DETAILS) return details
  return { parts: layout.parts.filter(({ part }) => part.type !== 'file' || !String(part.url).startsWith('data:')) }
}

function pieceOf(part: UserPart, isStored: boolean): Piece {
  if (part.type === 'file') return filePiece(part as FilePart, isStored)
  if (part.type !== 'text' || !part.text.trim()) return { placed: { part } }
  const { text, ...rest } = part
  return { placed: { part: rest }, block: { type: 'text', text } }
}

function filePiece(file: FilePart, isStored: boolean): Piece {
  const { url, ...part } = file
  const name = file.filename?.slice(0, 255) || undefined
  const asWords = (words: string): Piece => {
    const text = `[Attached file${name ? ` ${JSON.stringify(name)}` : ''}, ${words}]`
    return { placed: { part: file }, block: { type: 'text', text } }
  }
  const unreadable = (why: string): Piece => {
    if (isStored) return asWords(`of type ${file.mediaType?.slice(0, 255) || 'unknown'}, whose content is left out`)
    throw new InkfirstError('invalid_input', `${name ? JSON.stringify(name) : 'A file'} ${why}`)
  }

  // The model gets a link as words. As a file, the AI SDK would download it from this server.
  const isLink = isStored ? !/^data:/i.test(url) : /^https?:\/\/\S+$/i.test(url)
  if (isLink && url.length <= LONGEST_LINK) return asWords(`at ${url}`)

  const [prefix = '', given] = /^data:([^;,]*)(?:;[^;,]*){0,4};base64,/.exec(url) ?? []
  const data = url.slice(prefix.length)
  if (given === undefined || !z.base64().safeParse(data).success)
    return unreadable('must be a base64 data URL, or an http(s) URL of at most 8,192 characters')
  const type = typeOf(given, data)
  if (!type) return unreadable('is not a PNG, JPEG, GIF or WebP image, a PDF or text in UTF-8')
  const source = { type: 'base64', media_type: type, data } as const
  return { placed: { part, prefix }, block: { type: IMAGE.test(type) ? 'image' : 'document', name, source } }
}

/** The media type under which a chat can keep a file. */
function typeOf(given: string, base64: string): string | undefined {
  const type = given.toLowerCase().replace('image/jpg', 'image/jpeg')
  if (IMAGE.test(type) || type === 'application/pdf') return base64 ? type : undefined
  // Browsers give many text files no type or a wrong one, so any other file is judged by its bytes.
  const bytes = Buffer.from(base64, 'base64')
  return isUtf8(bytes) && !bytes.includes(0) ? 'text/plain' : undefined
}
