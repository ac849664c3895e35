import { createClient } from '@inkfirst/client'
import { saved, Store } from './store.ts'

export const token = saved('token', '')
export const isRefused = new Store(false)

token.subscribe(() => isRefused.set(false))

export const client = createClient({
  // Every tab has the same token, from storage.
  shareAs: 'page',
  async fetch(request) {
    const used = token.get()
    request.headers.set('authorization', `Bearer ${used}`)
    const response = await fetch(request)
    if (response.status !== 401) return response
    if (used === token.get()) isRefused.set(true)
    // Throwing makes the client retry, as for a lost connection. A restarted server's new token may have come by then.
    throw new TypeError('The token was refused')
  },
})

// A restarted server opens a new tab with its new token, which lets the old tabs back in too.
addEventListener('storage', ({ key, newValue }) => {
  if (key === 'inkfirst:token' && newValue) token.set(JSON.parse(newValue) as string)
})

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}
