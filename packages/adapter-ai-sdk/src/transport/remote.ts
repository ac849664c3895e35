import { type ErrorInfo, errorInfo, hasCode } from '@inkfirst/core'
import { pause, silenceLimit, textIn } from '@inkfirst/core/internal'
import type { ChatRequestOptions } from 'ai'
import type { Frame } from '../protocol.ts'
import { ChatError, unreachableError } from './errors.ts'

export interface TransportOptions {
  /** The route's URL. Default "/api/chat". */
  api?: string
  headers?: HeadersInit | (() => HeadersInit | Promise<HeadersInit>)
  credentials?: RequestCredentials
  fetch?: (url: string, init: RequestInit) => Promise<Response>
  /** How often in a row to try again when the server can't be reached. Default 12, which takes about 40 s. */
  retries?: number
}

export interface RequestOptions extends Pick<ChatRequestOptions, 'headers'> {
  abortSignal?: AbortSignal
}

const unlessSilent = silenceLimit(unreachableError)

/** Requests to the route. */
export class Remote {
  constructor(private readonly options: TransportOptions) {}

  async json<T>(chat: string, body?: object, options?: RequestOptions): Promise<T> {
    const response = await this.#request({ chat }, body, options)
    return JSON.parse(await response.text().catch(unreachable)) as T
  }

  /** Unlike a load, which may import the chat, a post is answered soon or never. */
  post<T>(chat: string, body: object, headers?: RequestOptions['headers']): Promise<T> {
    return unlessSilent((abortSignal) => this.json(chat, body, { headers, abortSignal }), JSON.stringify(body).length)
  }

  /** For a request that is safe to repeat. */
  async retrying<T>(request: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    for (let failures = 0; ; failures++) {
      signal?.throwIfAborted()
      try {
        return await request()
      } catch (error) {
        await this.#pause(error, failures, signal)
      }
    }
  }

  /** A reply's frames up to its `end`, over as many connections as that takes. */
  async *frames(
    chat: string,
    reply: string,
    options: RequestOptions & { abortSignal: AbortSignal },
  ): AsyncGenerator<Frame> {
    for (let failures = 0; ; failures++) {
      try {
        const response = await unlessSilent((silent) =>
          this.#request({ chat, reply }, undefined, {
            ...options,
            abortSignal: AbortSignal.any([options.abortSignal, silent]),
          }),
        )
        for await (const line of linesOf(response, options.abortSignal)) {
          if (!line.startsWith('data: ')) continue
          const frame = JSON.parse(line.slice('data: '.length)) as Frame
          failures = 0
          yield frame
          if (frame.type === 'end') return
        }
        unreachable(undefined)
      } catch (error) {
        await this.#pause(error, failures, options.abortSignal)
      }
    }
  }

  async #request(query: Record<string, string>, body?: object, given: RequestOptions = {}): Promise<Response> {
    const { api = '/api/chat', headers: base, credentials, fetch = globalThis.fetch } = this.options
    const headers = new Headers(typeof base === 'function' ? await base() : base)
    new Headers(given.headers).forEach((value, name) => headers.set(name, value))
    if (body) headers.set('content-type', 'application/json')
    const url = `${api}${api.includes('?') ? '&' : '?'}${new URLSearchParams(query).toString()}`
    const init = { method: body ? 'POST' : 'GET', body: body && JSON.stringify(body), headers, credentials }
    const response = await fetch(url, { ...init, signal: given.abortSignal }).catch(unreachable)
    if (response.ok) return response

    const reply = (await response.json().catch(() => null)) as { error?: Partial<ErrorInfo> } | null
    if (reply?.error?.code) throw new ChatError(errorInfo(reply.error))
    const code = [502, 503, 504].includes(response.status) ? 'unreachable' : 'internal'
    throw new ChatError({ code, message: `The server answered with status ${response.status}` })
  }

  /** Throws, unless the error is one that a restart or a bad connection would give. */
  async #pause(error: unknown, failures: number, signal?: AbortSignal): Promise<void> {
    signal?.throwIfAborted()
    if (!hasCode(error, 'unreachable', 'closed', 'locked') || failures >= (this.options.retries ?? 12)) throw error
    await pause(Math.min(100 * 2 ** failures, 5000), signal)
    signal?.throwIfAborted()
  }
}

function unreachable(cause: unknown): never {
  throw unreachableError(cause)
}

async function* linesOf(response: Response, signal: AbortSignal): AsyncGenerator<string> {
  let rest = ''
  for await (const text of textIn(response, unreachableError, signal)) {
    const lines = text.split('\n')
    lines[0] = rest + lines[0]
    rest = lines.pop()!
    yield* lines
  }
}
