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
  /** The start of a text file's data URL. */
  prefix: z.string().optional(),
  attachment: z.number().optional(),
})
type Placed = z.infer<typeof Placed>
const Layout = z.object({ parts: z.array(Placed) })

type FilePart = Extract<UserPart, { type: 'file' }>

export interface Stored {
  text: string
  attachments?: Attachment[]
  details?: Fields
}

/** A part, and what the model reads of it. `words` is the range of the block's text that is the part's own. */
interface Piece {
  placed: Placed
  block?: Content[number]
  words?: [number, number]
}

const NO_WORDS = '[This message has only data for the app.]'
const LONGEST_LINK = 8192

/** A user's parts as a message for the host. */
export function messageOf(parts: UserPart[]): { content: Content; details?: Fields } {
  const pieces = parts.map(pieceOf)
  // A chat's title is the start of its first text, so what stands for a file comes after what the user typed.
  const standsForFile = ({ placed, block }: Piece): boolean => placed.part.type === 'file' && block?.type === 'text'
  const content: Content = []
  let [attachments, offset] = [0, 0]
  for (const { placed, block, words } of [
    ...pieces.filter((piece) => !standsForFile(piece)),
    ...pieces.filter(standsForFile),
  ]) {
    if (!block) continue
    content.push(block)
    if (block.type !== 'text') placed.attachment = attachments++
    if (words) placed.range = [offset + words[0], offset + words[1]]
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
  const files = filesOf({ attachments })
  const layout = Layout.safeParse(details).data
  if (!layout) return [...files, ...(text ? [{ type: 'text' as const, text }] : [])]
  return layout.parts.flatMap(({ part, range, prefix, attachment }) => {
    if (attachment !== undefined) return files[attachment] ? { ...part, url: files[attachment].url } : []
    if (!range) return part
    const words = text.slice(...range)
    return prefix ? { ...part, url: prefix + Buffer.from(words).toString('base64') } : { ...part, text: words }
  }) as Part[]
}

function pieceOf(part: UserPart): Piece {
  if (part.type === 'file') return filePiece(part as FilePart)
  if (part.type !== 'text' || !part.text.trim()) return { placed: { part } }
  const { text, ...rest } = part
  return { placed: { part: rest }, block: { type: 'text', text }, words: [0, text.length] }
}

function filePiece(file: FilePart): Piece {
  const { url, ...part } = file
  const name = file.filename ? ` ${JSON.stringify(file.filename)}` : ''
  // The model gets a link as words. As a file, the AI SDK would download it from this server.
  if (/^https?:\/\/\S+$/i.test(url) && url.length <= LONGEST_LINK)
    return { placed: { part: file }, block: { type: 'text', text: `[Attached file${name}, at ${url}]` } }

  const [prefix, type] = /^data:([^;,]*)(?:;[^;,]*){0,4};base64,/.exec(url) ?? []
  if (!prefix || type === undefined)
    throw new InkfirstError(
      'invalid_input',
      'A file must be a base64 data URL, or an http(s) URL of at most 8,192 characters',
    )
  const data = url.slice(prefix.length)
  const isImage = type.startsWith('image/') && type !== 'image/svg+xml'
  if (isImage || type === 'application/pdf')
    return {
      placed: { part },
      block: { type: isImage ? 'image' : 'document', source: { type: 'base64', media_type: type, data } },
    }

  const words = textIn(data)
  if (words === undefined)
    throw new InkfirstError('invalid_input', `The file${name} is not an image, a PDF or text in UTF-8`)
  const head = `[Attached file${name}]\n`
  const block = { type: 'text', text: `${head}${words}\n[End of the file]` } as const
  return { placed: { part, prefix }, block, words: [head.length, head.length + words.length] }
}

/** Browsers give many text files no type or a wrong one, so the bytes decide. */
function textIn(base64: string): string | undefined {
  const text = Buffer.from(base64, 'base64').toString()
  return !text.includes('\0') && Buffer.from(text).toString('base64') === base64 ? text : undefined
}
