import type { ChatEntry, ErrorInfo, Hint, Snapshot, Update } from '@inkfirst/core'
import { EventSourceParserStream } from 'eventsource-parser/stream'

/** The server's link has the token in its fragment, which a browser never sends. */
export function takeToken(): void {
  const token = new URLSearchParams(location.hash.slice(1)).get('token')
  if (!token) return
  localStorage.setItem('token', token)
  history.replaceState(null, '', '/')
}

async function request(path: string, init: RequestInit): Promise<Response> {
  const headers = new Headers(init.headers)
  headers.set('authorization', `Bearer ${localStorage.getItem('token')}`)
  const reply = await fetch(`/api${path}`, { ...init, headers }).catch(() => {
    throw new Error('The server cannot be reached.')
  })
  if (reply.status === 401) throw new Error('Open the link that `inkfirst serve` gave when it started.')
  if (!reply.ok) throw new Error(((await reply.json()) as { error: ErrorInfo }).error.message)
  return reply
}

export async function api<T>(path: string, body?: object, method = body ? 'POST' : 'GET'): Promise<T> {
  return (await request(path, { method, body: body && JSON.stringify(body) })).json() as Promise<T>
}

export const chatPath = (id: string): string => `/chats/${encodeURIComponent(id)}`

/** Resolves once it is connected. */
export async function connect(
  id: string,
  cursor: string | undefined,
  signal: AbortSignal,
): Promise<AsyncIterable<Update>> {
  const reply = await request(`${chatPath(id)}/events`, { signal, headers: cursor ? { 'last-event-id': cursor } : {} })
  return updatesOf(reply.body!)
}

async function* updatesOf(body: NonNullable<Response['body']>): AsyncGenerator<Update> {
  const reader = body.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream()).getReader()
  for (let next; !(next = await reader.read()).done;) {
    const { event, id } = next.value
    const data: unknown = JSON.parse(next.value.data)
    if (event === 'snapshot') yield { type: event, snapshot: data as Snapshot }
    if (event === 'entries') yield { type: event, entries: data as ChatEntry[], cursor: id! }
    if (event === 'hint') yield { type: event, hint: data as Hint }
    if (event === 'deleted') yield { type: event }
    if (event === 'failure') throw new Error((data as ErrorInfo).message)
  }
}
