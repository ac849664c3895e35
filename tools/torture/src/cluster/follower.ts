import { setTimeout as sleep } from 'node:timers/promises'
import type { ChatEntry, ErrorInfo, Snapshot } from '@inkfirst/core'
import { EventSourceParserStream } from 'eventsource-parser/stream'
import type { HostProcess } from './host-process.ts'

export type Shown = { host: string; at: number } & (
  | { event: 'snapshot'; data: Snapshot }
  | { event: 'entries'; data: ChatEntry[] }
  | { event: 'failure'; data: ErrorInfo }
  | { event: 'hint' | 'deleted'; data: unknown }
)

/** Records a chat's stream. Whenever that ends, it goes on from its cursor at any host. */
export class Follower {
  readonly shown: Shown[] = []
  /** How far it has been shown the chat. */
  seq = 0
  #cursor?: string
  #connection = new AbortController()
  #isClosed = false
  readonly #following: Promise<void>

  constructor(
    private readonly chat: string,
    private readonly anyHost: () => Promise<HostProcess>,
  ) {
    this.#following = this.#follow()
  }

  reconnect(): void {
    this.#connection.abort()
  }

  close(): Promise<void> {
    this.#isClosed = true
    this.reconnect()
    return this.#following
  }

  async #follow(): Promise<void> {
    for (; !this.#isClosed; await sleep(30)) {
      this.#connection = new AbortController()
      // A host that dies breaks the connection, which is no finding.
      await this.anyHost()
        .then((host) => this.#read(host))
        .catch(() => {})
    }
  }

  async #read(host: HostProcess): Promise<void> {
    const headers = this.#cursor ? { 'last-event-id': this.#cursor } : undefined
    const response = await host.request(`/chats/${this.chat}/events`, { headers, signal: this.#connection.signal })
    if (!response.ok) return this.#show(host, 'failure', ((await response.json()) as { error: ErrorInfo }).error)
    const events = response.body!.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream())
    for await (const { event, id, data } of events) {
      this.#show(host, event!, JSON.parse(data))
      this.#cursor = id ?? this.#cursor
    }
  }

  #show(host: HostProcess, event: string, data: unknown): void {
    const shown = { host: host.name, at: Date.now(), event, data } as Shown
    this.shown.push(shown)
    if (shown.event === 'entries') this.seq = shown.data.at(-1)!.seq
    if (shown.event === 'snapshot') this.seq = shown.data.state.seq
  }
}
