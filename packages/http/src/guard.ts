import { createHash, timingSafeEqual } from 'node:crypto'
import { HttpError } from './errors.ts'

export interface GuardOptions {
  /** Every request must carry it as `Authorization: Bearer`. */
  token: string
  /** The host names that requests may be addressed to. Default: the loopback names. */
  hosts?: string[]
  /** Other origins whose pages may call the API. Default: none. */
  origins?: string[]
}

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]']

/** Keeps out other sites, also one whose name was pointed at this machine. Use it for the app's pages too. */
export function checkSite(
  request: Request,
  { hosts = LOOPBACK, origins = [] }: Omit<GuardOptions, 'token'> = {},
): void {
  const host = (request.headers.get('host') ?? new URL(request.url).host).toLowerCase()
  if (!hosts.includes(host.replace(/:\d+$/, '')))
    throw new HttpError('forbidden', `Requests for the host "${host}" are refused`)
  const origin = request.headers.get('origin')
  if (origin === null || origins.includes(origin) || origin === `http://${host}` || origin === `https://${host}`) return
  throw new HttpError('forbidden', `Requests from the origin "${origin}" are refused`)
}

export function checkToken(request: Request, token: string): void {
  const given = /^Bearer +(.+)$/i.exec(request.headers.get('authorization') ?? '')?.[1] ?? ''
  if (!timingSafeEqual(digest(given), digest(token))) {
    throw new HttpError('unauthorized', 'The request needs the header "Authorization: Bearer" with the right token')
  }
}

function digest(text: string): Buffer {
  return createHash('sha256').update(text).digest()
}
