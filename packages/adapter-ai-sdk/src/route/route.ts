import { InkfirstError } from '@inkfirst/core'
import { parse } from '@inkfirst/core/internal'
import { Refusal } from '@inkfirst/core/internal/node'
import type { CreateInput, Host, Scope, ScopedHost } from '@inkfirst/host'
import { Action } from '../protocol.ts'
import { checkCaller, type GuardOptions, readBody } from './guard.ts'
import { loadChat } from './messages.ts'
import { replyFrames } from './reply-frames.ts'
import { errorResponse, jsonResponse, streamResponse } from './responses.ts'
import { send } from './send.ts'

/** `agent`, `cwd` and `options` are those of a new chat. No client can choose them. */
export interface ChatRouteOptions extends GuardOptions, Pick<CreateInput, 'agent' | 'cwd' | 'options'> {
  /** The metadata of the caller's chats, such as `{ owner: 'u1' }`, or `{}` for all chats. Nothing refuses the request. */
  authorize: (request: Request) => Scope | null | undefined | Promise<Scope | null | undefined>
}

/** Serves `useChat` from one URL, at any path. */
export function createChatRoute(host: Host, options: ChatRouteOptions): (request: Request) => Promise<Response> {
  if (typeof options?.authorize !== 'function')
    throw new InkfirstError('invalid_input', 'The route needs `authorize`, to say whose chats a request may reach')

  async function respond(request: Request): Promise<Response> {
    checkCaller(request, options)
    const scope = await options.authorize(request)
    if (!scope) throw new Refusal('unauthorized', 'Sign in first')
    const chats = host.within(scope)
    const query = new URL(request.url).searchParams
    const [id, reply] = [query.get('chat'), query.get('reply')]
    if (!id) throw new InkfirstError('invalid_input', 'The URL needs `?chat=ID`')

    if (request.method === 'POST') return jsonResponse(await act(chats, id, await readBody(request, options), options))
    if (request.method !== 'GET') throw new InkfirstError('unsupported', 'The route takes GET and POST')
    if (reply === null) return jsonResponse(await loadChat(chats, id))
    const cancelled = new AbortController()
    const updates = await chats.follow(id, { signal: AbortSignal.any([request.signal, cancelled.signal]) })
    return streamResponse(replyFrames(chats, id, reply, updates), cancelled)
  }
  return (request) => respond(request).catch(errorResponse)
}

async function act(host: ScopedHost, id: string, body: unknown, route: ChatRouteOptions): Promise<object> {
  const given = parse(Action, body, 'request')
  if (given.action === 'stop') await host.stop(id)
  else if (given.action === 'answer') await host.answer(id, given.prompt, given.answer)
  else {
    await send(host, { id, agent: route.agent, cwd: route.cwd, options: route.options }, given)
    const { queue } = await host.read(id, { limit: 1 })
    return { waiting: queue.some((message) => message.id === given.id) }
  }
  return {}
}
