import type { StopState } from '@inkfirst/client/kit'
import { type ErrorInfo, InkfirstError, isOutage } from '@inkfirst/core'
import type { Allowed, CreateInput, Host, Scope, ScopedHost, UserLimits } from '@inkfirst/host'
import { encodeEvent, eventStream, guardedHandler, type GuardOptions, readJson, textStream } from '@inkfirst/http/kit'
import { Action, type Frame } from '../protocol.ts'
import { Actions } from './actions.ts'
import { loadChat } from './messages.ts'
import { replyFrames } from './reply-frames.ts'

/** `agent`, `cwd` and `options` are those of a new chat. No client can choose them. */
export interface ChatRouteOptions
  extends Omit<GuardOptions, 'limits' | 'cors'>, Pick<CreateInput, 'agent' | 'cwd' | 'options'> {
  /** For an agent that has slash commands: those that a caller with a scope may use. Default `['/compact']`. */
  commands?: Allowed['commands']
}

const WRONG_METHOD: ErrorInfo = { code: 'unsupported', message: 'The route takes GET and POST' }

/** Serves `useChat` from one URL, at any path. */
export function createChatRoute(host: Host, options: ChatRouteOptions): (request: Request) => Promise<Response> {
  if (typeof options?.authorize !== 'function')
    throw new InkfirstError('invalid_input', 'The route needs `authorize`, to say whose chats a request may reach')

  const actions = new Actions(options.agent)
  const limits = (scope: Scope): UserLimits => ({
    allow: { commands: Object.keys(scope).length === 0 || options.commands },
    defaults: { cwd: options.cwd, options: options.options },
  })

  return guardedHandler(host, { ...options, limits }, async (request, chats) => {
    const query = new URL(request.url).searchParams
    const [id, reply] = [query.get('chat'), query.get('reply')]
    if (!id) throw new InkfirstError('invalid_input', 'The URL needs `?chat=ID`')

    if (request.method === 'POST') return Response.json(await actions.run(chats, id, await readJson(request, Action)))
    if (request.method !== 'GET') return Response.json({ error: WRONG_METHOD }, { status: 405 })
    if (query.has('state')) return Response.json(await stopState(chats, id))
    if (reply === null) return textStream(await loadChat(chats, id), 'application/json')
    return eventStream<Frame>(request, {
      open: async (signal) => replyFrames(chats, id, reply, await chats.follow(id, { signal })),
      encode: (data) => encodeEvent({ data }),
      // In an outage the stream ends without `end`, so that the client tries the next host.
      encodeFailure: (error) =>
        isOutage(error) ? undefined : encodeEvent({ data: { type: 'end', error: error.message } }),
    })
  })
}

async function stopState(chats: ScopedHost, id: string): Promise<StopState> {
  const { turn, sends, queue } = (await chats.read(id, { limit: 1 })).state
  return { turn, sends: sends.slice(-1), queue: queue.map((send) => ({ id: send.id, held: send.held })) }
}
