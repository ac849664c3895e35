import type {
  Answer,
  ChatEntry,
  ErrorInfo,
  Grant,
  Hint,
  Hit,
  PageQuery,
  SearchQuery,
  Snapshot,
  Update,
} from '@inkfirst/core'
import type * as host from '@inkfirst/host'
import { Connection } from './connection.ts'
import { offline } from './errors.ts'
import { type EventsOptions, hostEvents } from './host-events.ts'
import { apiEvents, type ClientOptions, Requests } from './requests.ts'
import { SharedConnection } from './shared-connection.ts'
import { unlessSilent } from './silence.ts'
import type { Subscriptions } from './subscription.ts'
import { tabLocks } from './tab-locks.ts'

type Result<K extends keyof host.Host> = ReturnType<host.Host[K]>
export type MirrorLag = Record<string, { chats: number; caughtUp: boolean; error?: ErrorInfo }>

const chat = (id: string, ...more: (string | number)[]): string =>
  ['', 'chats', id, ...more].map((part) => encodeURIComponent(part)).join('/')

export function createClient(options: ClientOptions = {}): Client {
  return new Client(options)
}

/** One method for each route, named as the host's are. */
export class Client {
  /** The one connection that `events` and `followChat` use. It is not part of the API. */
  readonly subscriptions: Subscriptions
  readonly #api: Requests

  constructor(options: ClientOptions) {
    this.#api = new Requests(options)
    const own = new Connection(this.#api)
    this.subscriptions =
      options.shareAs && tabLocks() ? new SharedConnection(`inkfirst-tabs-${options.shareAs}`, own) : own
  }

  /**
   * What changes across the caller's chats. Each connection begins with a `resync`, so list the chats when one comes.
   *
   * @example
   * for await (const event of client.events({ signal })) if (event.type === 'resync') show(await client.list())
   */
  events(options: EventsOptions = {}): AsyncIterable<host.HostEvent> {
    return hostEvents(this.subscriptions, options)
  }

  async agents(): Promise<host.AgentInfo[]> {
    return (await this.#api.json<{ agents: host.AgentInfo[] }>('GET', '/agents')).agents
  }

  list(query?: host.ListInput): Promise<host.ChatList> {
    return this.#api.json('GET', '/chats', { query })
  }

  create(body: host.CreateInput): Promise<{ id: string }> {
    return this.#api.json('POST', '/chats', { body })
  }

  read(id: string, query?: PageQuery, signal?: AbortSignal): Promise<Snapshot> {
    return this.#api.json('GET', chat(id), { query, signal })
  }

  /** One item, with all of a long output. */
  item(id: string, item: number): Result<'item'> {
    return this.#api.json('GET', chat(id, 'items', item))
  }

  lines(id: string, limit?: number): Result<'lines'> {
    return this.#api.json('GET', chat(id, 'lines'), { query: { limit } })
  }

  /** One chat on a connection of its own, until that ends. `followChat` shares a connection, reconnects and folds. */
  async follow(id: string, { after, live, signal }: host.FollowOptions = {}): Promise<AsyncIterable<Update>> {
    const headers: Record<string, string> = after ? { 'last-event-id': after } : {}
    const open = (ended?: AbortSignal): Promise<Response> =>
      this.#api.send('GET', chat(id, 'events'), { query: { live }, headers, signal: ended })
    // A first read may have to import the chat, so it has no time limit.
    const opened = after ? unlessSilent(open, { lost: offline, signal }) : open(signal)
    return updatesIn(await opened, signal)
  }

  send(id: string, body: host.SendInput): Promise<void> {
    return this.#postInTime(chat(id, 'messages'), body)
  }

  stop(id: string, body: host.StopInput = {}): Promise<void> {
    return this.#postInTime(chat(id, 'stop'), body)
  }

  answer(id: string, prompt: number, body: Answer): Promise<void> {
    return this.#act('POST', chat(id, 'prompts', prompt), body)
  }

  async grants(id: string): Promise<Grant[]> {
    return (await this.#api.json<{ grants: Grant[] }>('GET', chat(id, 'grants'))).grants
  }

  revoke(id: string, grant: number): Promise<void> {
    return this.#act('DELETE', chat(id, 'grants', grant))
  }

  /** One waiting message, with all of its text and its attachments. */
  waiting(id: string, send: string): Result<'waiting'> {
    return this.#api.json('GET', chat(id, 'queue', send))
  }

  editWaiting(id: string, send: string, body: host.EditInput): Promise<void> {
    return this.#act('PATCH', chat(id, 'queue', send), body)
  }

  withdraw(id: string, send: string): Result<'withdraw'> {
    return this.#api.json('DELETE', chat(id, 'queue', send))
  }

  resumeQueue(id: string): Promise<void> {
    return this.#act('POST', chat(id, 'resume'))
  }

  update(id: string, body: host.UpdateInput): Promise<void> {
    return this.#act('PATCH', chat(id), body)
  }

  setGoal(id: string, goal: string | null): Promise<void> {
    return this.#act('PUT', chat(id, 'goal'), { goal })
  }

  rewind(id: string, item: number, message?: host.SendInput): Promise<void> {
    return this.#act('POST', chat(id, 'rewind'), { item, message })
  }

  clear(id: string): Promise<void> {
    return this.#act('POST', chat(id, 'clear'))
  }

  fork(id: string, body: host.ForkInput = {}): Promise<{ id: string }> {
    return this.#api.json('POST', chat(id, 'fork'), { body })
  }

  remove(id: string): Promise<void> {
    return this.#act('DELETE', chat(id))
  }

  async export(id: string, format: string): Promise<Blob> {
    return (await this.#api.send('GET', chat(id, 'export'), { query: { format } })).blob()
  }

  /** Imports every old chat. Leaving the loop stops it. */
  async *import(): AsyncGenerator<host.ImportResult> {
    for await (const { data } of apiEvents(await this.#api.send('POST', '/import'))) yield data as host.ImportResult
  }

  search({ text: q, ...filter }: SearchQuery, signal?: AbortSignal): Promise<{ hits: Hit[]; problem?: string }> {
    return this.#api.json('GET', '/search', { query: { q, ...filter }, signal })
  }

  async mirrors(): Promise<MirrorLag> {
    return (await this.#api.json<{ mirrors: MirrorLag }>('GET', '/mirrors')).mirrors
  }

  rebuild(): Promise<void> {
    return this.#act('POST', '/mirrors/rebuild')
  }

  async #postInTime(path: string, body: object): Promise<void> {
    const uploadBytes = JSON.stringify(body).length
    await unlessSilent((signal) => this.#api.json('POST', path, { body, signal }), { lost: offline, uploadBytes })
  }

  async #act(method: string, path: string, body?: object): Promise<void> {
    await this.#api.json(method, path, { body })
  }
}

async function* updatesIn(response: Response, signal?: AbortSignal): AsyncGenerator<Update> {
  for await (const { event: type, id, data } of apiEvents(response, signal)) {
    if (type === 'snapshot') yield { type, snapshot: data as Snapshot }
    if (type === 'entries') yield { type, entries: data as ChatEntry[], cursor: id! }
    if (type === 'hint') yield { type, hint: data as Hint }
    if (type === 'deleted') yield { type }
  }
}
