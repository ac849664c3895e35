import { createHash, timingSafeEqual } from 'node:crypto'
import { InkfirstError } from '@inkfirst/core'
import type { Scope } from '@inkfirst/host'

/** The metadata of the caller's chats, such as `{ owner: 'u1' }`, or `{}` for all chats. Return `undefined` to refuse the request. */
export type Authorize = (request: Request) => Scope | null | undefined | Promise<Scope | null | undefined>

/** Lets in whoever has the token, to every chat. */
export function byToken(token: string): Authorize {
  return (request) => {
    const given = /^Bearer +(.+)$/i.exec(request.headers.get('authorization') ?? '')?.[1] ?? ''
    if (timingSafeEqual(digest(given), digest(token))) return {}
    throw new InkfirstError('unauthorized', 'The request needs the header "Authorization: Bearer" with the right token')
  }
}

export function isLimited(scope: Scope): boolean {
  return Object.keys(scope).length > 0
}

function digest(text: string): Buffer {
  return createHash('sha256').update(text).digest()
}
