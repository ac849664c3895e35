import { token } from './client.ts'
import { Store } from './store.ts'

export interface Route {
  chat?: string
  /** An item to jump to. */
  item?: number
}

export function linkTo({ chat, item }: Route): string {
  return `#${chat ? `chat=${encodeURIComponent(chat)}` : 'new'}${item === undefined ? '' : `&item=${item}`}`
}

export function go(to: Route): void {
  location.hash = linkTo(to)
}

/** Takes the token out of the address, and the item too, so that a link to the same one works again. */
function takeRoute(before?: Route): Route {
  const fields = new URLSearchParams(location.hash.slice(1))
  const given = fields.get('token')
  if (given) token.set(given)
  const chat = fields.get('chat') ?? (given ? before?.chat : undefined)
  history.replaceState(null, '', chat ? linkTo({ chat }) : location.pathname)
  return { chat, item: Number(fields.get('item')) || undefined }
}

export const route = new Store(takeRoute())

addEventListener('hashchange', () => route.set(takeRoute(route.get())))
