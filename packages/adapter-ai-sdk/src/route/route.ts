import { InkfirstError } from '@inkfirst/core'
import { checkCaller, Refusal } from '@inkfirst/core/internal/node'
import type { Allowed, CreateInput, Host, Scope } from '@inkfirst/host'
import { Actions } from './actions.ts'
import { type GuardOptions, readBody } from './guard.ts'
import { loadChat } from './messages.ts'
import { replyFrames } from './reply-frames.ts'
import { errorResponse, jsonResponse, jsonStream, streamResponse } from './responses.ts'

/** `agent`, `cwd` and `options` are those of a new chat. No client can choose them. */
export interface ChatRouteOptions extends GuardOptions, Pick<CreateInput, 'agent' | 'cwd' | 'options'> {
  /** The metadata of the caller's chats, such as `{ owner: 'u1' }`, or `{}` for all chats. Return `undefined` to refuse the request. */
  authorize: (request: Request) => Scope | null | undefined | Promise<Scope | null | undefined>
  /** For an agent that has slash commands: those that a caller with a scope may use. Default `['/compact']`. */
  commands?: Allowed['commands']
}

/** Serves `useChat` from one URL, at any path. */
export function createChatRoute(host: Host, options: ChatRouteOptions): (request: Request) => Promise<Response> {
  if (typeof options?.authorize !== 'function')
    throw new InkfirstError('invalid_input', 'The route needs `authorize`, to say whose chats a request may reach')

  const actions = new Actions(options.agent)

  async function respond(request: Request): Promise<Response> {
    checkCaller(request, options)
    const scope = await options.authorize(request)
    if (!scope) throw new Refusal('unauthorized', 'Sign in first')
    const commands = Object.keys(scope).length === 0 || options.commands
    const chats = host.within(scope, { allow: { commands }, defaults: { cwd: options.cwd, options: options.options } })
    const query = new URL(request.url).searchParams
    const [id, reply] = [query.get('chat'), query.get('reply')]
    if (!id) throw new InkfirstError('invalid_input', 'The URL needs `?chat=ID`')

    if (request.method === 'POST') return jsonResponse(await actions.run(chats, id, await readBody(request, options)))
    if (request.method !== 'GET') throw new InkfirstError('unsupported', 'The route takes GET and POST')
    if (reply === null) return jsonStream(await loadChat(chats, id))
    const cancelled = new AbortController()
    const updates = await chats.follow(id, { signal: AbortSignal.any([request.signal, cancelled.signal]) })
    return streamResponse(replyFrames(chats, id, reply, updates), cancelled)
  }
  return (request) => respond(request).catch(errorResponse)
}
