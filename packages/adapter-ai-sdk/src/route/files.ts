import { createHash } from 'node:crypto'
import { type Item, InkfirstError } from '@inkfirst/core'
import type { ScopedHost } from '@inkfirst/host'
import { filesOf, type Part } from '../parts.ts'
import { FILE_LINK } from '../protocol.ts'
import { isMessage } from './messages.ts'
import { type Stored, storedOf, userParts } from './user-parts.ts'

// A large file goes to clients as a link to the route. The link has the file's digest, so it can be cached for good.

/** A data URL up to this length costs less than a request would. */
const LONGEST_INLINE = 32 * 1024
const CACHED = { 'cache-control': 'private, max-age=31536000, immutable', vary: 'cookie, authorization' }
/** A browser runs no script of ours for these. Any other file is a user's or a model's page on the app's own origin. */
const HARMLESS = /^(?:image\/(?:png|jpeg|gif|webp|avif)|application\/pdf|(?:audio|video)\/[\w.-]+)$/

/** Where a file is: in an item, or in a message that waits. */
type Holder = { chat: string } & ({ item: string } | { waiting: string })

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
  const waiting = query.get('waiting')
  if (waiting !== null) {
    const { queue } = (await host.read(chat, { limit: 1 })).state
    const { content } = await host.waiting(chat, waiting)
    return urlsOf(userParts({ ...storedOf(content), details: queue.find(({ id }) => id === waiting)?.details }))
  }
  const item = await host.item(chat, Number(query.get('item')))
  if (isMessage(item)) return urlsOf(userParts(item))
  if (item.kind === 'part') return item.part.type === 'file' ? [item.part.url] : []
  return 'attachments' in item ? urlsOf(filesOf(item)) : []
}

function urlsOf(parts: Part[]): string[] {
  return parts.flatMap((part) => (part.type === 'file' ? part.url : []))
}

function linkTo(url: string, { chat, ...place }: Holder): string | undefined {
  if (url.length <= LONGEST_INLINE || !/^data:[^,]*;base64,/.test(url)) return undefined
  return `${FILE_LINK}${digestOf(url)}&${new URLSearchParams({ chat, ...place }).toString()}`
}

function digestOf(url: string): string {
  return createHash('sha256').update(url).digest('hex').slice(0, 32)
}
