import { createHash } from 'node:crypto'
import { type Item, InkfirstError } from '@inkfirst/core'
import type { ScopedHost } from '@inkfirst/host'
import { filesOf, type Part } from '../parts.ts'
import { FILE_LINK, messageIdOf } from '../protocol.ts'
import { unless } from '../unless.ts'
import { FIRST_PAGE, itemsBack } from './find.ts'
import { isMessage, sendOf } from './messages.ts'
import { type Stored, storedOf, userParts } from './user-parts.ts'

// A large file goes to clients as a link to the route. The link has the file's digest, so it can be cached for good.

/** A data URL up to this length costs less than a request would. */
const LONGEST_INLINE = 32 * 1024
const CACHED = { 'cache-control': 'private, max-age=31536000, immutable', vary: 'cookie, authorization' }
/** A browser runs no script of ours for these. Any other file is a user's or a model's page on the app's own origin. */
const HARMLESS = /^(?:image\/(?:png|jpeg|gif|webp|avif)|application\/pdf|(?:audio|video)\/[\w.-]+)$/

/** Where a file is. A message has no item while it waits, and gets a new one when it is regenerated. */
type Holder = { chat: string; item?: string; message?: string }

/** A message's parts, with links in place of its large files. */
export function linkedParts(message: Stored, holder: Holder): Part[] {
  return userParts(message).map((part) =>
    part.type === 'file' ? { ...part, url: linkTo(part.url, holder) ?? part.url } : part,
  )
}

/** An item of a reply, with links in place of its large files. */
export function withLinks(chat: string, item: Item): Item {
  const holder = { chat, item: String(item.id) }
  if (item.kind === 'part' && item.part.type === 'file')
    return { ...item, part: { ...item.part, url: linkTo(item.part.url, holder) ?? item.part.url } }
  if (!('attachments' in item) || !item.attachments) return item
  const files = filesOf(item)
  const attachments = item.attachments.map((attachment, index) => {
    const url = linkTo(files[index]!.url, holder)
    return url ? { ...attachment, source: { ...attachment.source, data: '' }, url } : attachment
  })
  return { ...item, attachments }
}

/** The file behind a link: its bytes, or with `as=url` its data URL. */
export async function fileResponse(host: ScopedHost, chat: string, query: URLSearchParams): Promise<Response> {
  const url = (await urlsIn(host, chat, query)).find((each) => digestOf(each) === query.get('file'))
  if (!url) throw new InkfirstError('not_found', 'The chat has no such file')
  const isRaw = query.get('as') === 'url'
  const type = (!isRaw && /^data:([\w.+-]+\/[\w.+-]+)[;,]/.exec(url)?.[1]) || 'text/plain'
  const headers = {
    ...CACHED,
    'content-type': type.startsWith('text/') ? `${type}; charset=utf-8` : type,
    'x-content-type-options': 'nosniff',
    ...(HARMLESS.test(type) ? {} : { 'content-security-policy': "sandbox; default-src 'none'" }),
  }
  return new Response(isRaw ? url : Buffer.from(url.slice(url.indexOf(',') + 1), 'base64'), { headers })
}

async function urlsIn(host: ScopedHost, chat: string, query: URLSearchParams): Promise<string[]> {
  const [place, message] = [query.get('item'), query.get('message')]
  const item = place === null ? undefined : await host.item(chat, Number(place)).catch(unless('not_found'))
  if (!item) return message === null ? [] : urlsOf(await partsOfMessage(host, chat, message))
  if (isMessage(item)) return urlsOf(userParts(item))
  if (item.kind === 'part') return item.part.type === 'file' ? [item.part.url] : []
  return 'attachments' in item ? urlsOf(filesOf(item)) : []
}

async function partsOfMessage(host: ScopedHost, chat: string, message: string): Promise<Part[]> {
  const snapshot = await host.read(chat, FIRST_PAGE)
  const waiting = snapshot.state.queue.find(({ id }) => messageIdOf(id) === message)
  if (waiting)
    return userParts({ ...storedOf((await host.waiting(chat, waiting.id)).content), details: waiting.details })
  for await (const item of itemsBack(host, chat, snapshot))
    if (isMessage(item) && messageIdOf(sendOf(item)) === message) return userParts(item)
  return []
}

function urlsOf(parts: Part[]): string[] {
  return parts.flatMap((part) => (part.type === 'file' ? part.url : []))
}

function linkTo(url: string, holder: Holder): string | undefined {
  if (url.length <= LONGEST_INLINE || !/^data:[^,]*;base64,/.test(url)) return undefined
  return `${FILE_LINK}${digestOf(url)}&${new URLSearchParams(holder).toString()}`
}

function digestOf(url: string): string {
  return createHash('sha256').update(url).digest('hex').slice(0, 32)
}
