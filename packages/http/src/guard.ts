import { createHash, timingSafeEqual } from 'node:crypto'
import type { Scope } from '@inkfirst/host'
import { HttpError } from './errors.ts'

/** The metadata of the caller's chats, such as `{ owner: 'u1' }`, or `{}` for all chats. Nothing refuses the request. */
export type Authorize = (request: Request) => Scope | null | undefined | Promise<Scope | null | undefined>

export interface GuardOptions {
  /** The host names that requests may be addressed to. Default: the loopback names. */
  hosts?: string[]
  /** Other origins whose pages may call the API. Default: none. */
  origins?: string[]
}

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]']

/** Keeps out other sites, also one whose name was pointed at this machine. Use it for the app's pages too. */
export function checkSite(request: Request, { hosts = LOOPBACK, origins = [] }: GuardOptions = {}): void {
  const host = (request.headers.get('host') ?? new URL(request.url).host).toLowerCase()
  if (!hosts.includes(host.replace(/:\d+$/, '')))
    throw new HttpError('forbidden', `Requests for the host "${host}" are refused`)
  const origin = request.headers.get('origin')
  if (origin === null || origins.includes(origin) || origin === `http://${host}` || origin === `https://${host}`) return
  throw new HttpError('forbidden', `Requests from the origin "${origin}" are refused`)
}

/** Lets in whoever has the token, to every chat. */
export function byToken(token: string): Authorize {
  return (request) => {
    const given = /^Bearer +(.+)$/i.exec(request.headers.get('authorization') ?? '')?.[1] ?? ''
    if (timingSafeEqual(digest(given), digest(token))) return {}
    throw new HttpError('unauthorized', 'The request needs the header "Authorization: Bearer" with the right token')
  }
}

function digest(text: string): Buffer {
  return createHash('sha256').update(text).digest()
}
