import { atMostOnce, reconnecting, retry, type RetryOptions, serverEvents, unlessSilent } from '@inkfirst/client/kit'
import { type ErrorInfo, errorInfo, isOutage } from '@inkfirst/core'
import type { ChatRequestOptions } from 'ai'
import type { Action, Frame } from '../protocol.ts'
import { ChatError, unreachableError } from './errors.ts'

export interface TransportOptions {
  /** The route's URL. Default "/api/chat". */
  api?: string
  headers?: HeadersInit | (() => HeadersInit | Promise<HeadersInit>)
  /** Sent with each message, under the fields of the `body` that `sendMessage` or `regenerate` is given. */
  body?: object | (() => object)
  credentials?: RequestCredentials
  fetch?: (url: string, init: RequestInit) => Promise<Response>
  /** How often in a row to try again when the server can't be reached. Default 12, which takes about 35 s. */
  retries?: number
}

export interface RequestOptions extends Pick<ChatRequestOptions, 'headers'> {
  abortSignal?: AbortSignal
}

type Query = Record<string, string>

/** Requests to the route. */
export class Remote {
  readonly #retries: number

  constructor(private readonly options: TransportOptions) {
    this.#retries = options.retries ?? 12
  }

  async json<T>(query: Query, body?: object, options?: RequestOptions): Promise<T> {
    const response = await this.#request(query, body, options)
    return JSON.parse(await response.text().catch(unreachable)) as T
  }

  /** A request that fails if its answer does not come soon. A load is not one, since it may have to import the chat. */
  promptly<T>(query: Query, body?: object, headers?: RequestOptions['headers']): Promise<T> {
    const limit = { lost: unreachableError, uploadBytes: JSON.stringify(body ?? '').length }
    return unlessSilent((abortSignal) => this.json(query, body, { headers, abortSignal }), limit)
  }

  /** For a request that is safe to repeat. */
  retrying<T>(request: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    return retry(request, this.#retryOptions(signal))
  }

  /** Posts an action that is not safe to repeat. */
  async once(chat: string, action: Action): Promise<void> {
    await atMostOnce(() => this.promptly({ chat }, action), {
      retries: this.#retries,
      fail: (error) => new ChatError(error),
    })
  }

  /** A reply's frames up to its `end`, over as many connections as that takes. */
  frames(chat: string, reply: string, options: RequestOptions): AsyncGenerator<Frame> {
    return reconnecting(() => this.#connect({ chat, reply }, options), this.#retryOptions(options.abortSignal))
  }

  async *#connect(query: Query, { headers, abortSignal: signal }: RequestOptions): AsyncGenerator<Frame> {
    const limit = { lost: unreachableError, signal }
    const response = await unlessSilent(
      (abortSignal) => this.#request(query, undefined, { headers, abortSignal }),
      limit,
    )
    for await (const { data } of serverEvents(response, limit)) {
      yield data as Frame
      if ((data as Frame).type === 'end') return
    }
    throw unreachableError()
  }

  #retryOptions(signal?: AbortSignal): RetryOptions {
    return { isRetryable: isOutage, retries: this.#retries, signal }
  }

  async #request(query: Query, body?: object, given: RequestOptions = {}): Promise<Response> {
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
}

function unreachable(cause: unknown): never {
  throw unreachableError(cause)
}
