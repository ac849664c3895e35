import assert from 'node:assert/strict'
import { randomUUID } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { type ChatEntry, foldSnapshot, isStructural, type Snapshot } from '@inkfirst/core'
import { EventSourceParserStream } from 'eventsource-parser/stream'
import type { HostProcess } from './host-process.ts'
import type { Script } from './script.ts'
import { until } from './system.ts'

export interface Seen {
  entry: ChatEntry
  /** By `performance.now()`. */
  at: number
}

/** One chat's client, which records all that it sees over HTTP and holds each new host to it. */
export class Client {
  readonly id = randomUUID()
  seen: Seen[] = []
  /** What it shows, folded from the event stream. */
  view?: Snapshot
  readonly acknowledged = new Set<string>()
  readonly #sent: Script[] = []
  #host!: HostProcess
  #following?: Promise<void>
  #hosts: HostProcess[] = []

  static async create(host: HostProcess): Promise<Client> {
    const client = new Client()
    await host.call('POST', '/chats', { id: client.id, agent: 'counter' })
    return client.connect(host)
  }

  get deltas(): Seen[] {
    return this.seen.filter(({ entry }) => entry.type === 'delta')
  }

  /** Resumes from its cursor, and resolves once the stream is open. */
  async connect(host: HostProcess): Promise<this> {
    await this.#following
    this.#hosts.push((this.#host = host))
    const after = this.view && !this.view.error ? { 'last-event-id': this.view.cursor } : undefined
    const response = await host.request('GET', `/chats/${this.id}/events`, undefined, after)
    assert.equal(response.status, 200)
    this.#following = this.#follow(response).catch((error: unknown) => {
      if (!host.isKilled || error instanceof assert.AssertionError) throw error
    })
    await until('it has a snapshot', () => this.view)
    return this
  }

  /** Resolves once it has taken all that a killed host sent. */
  async drained(): Promise<void> {
    await this.#following
  }

  send(script: Omit<Script, 'id'>): Promise<string> {
    this.#sent.push({ id: randomUUID(), ...script })
    return this.#post(this.#sent.at(-1)!)
  }

  /** As a client that is unsure of its last messages would. */
  async sendAgain(): Promise<void> {
    for (const script of this.#sent.slice(-3)) await this.#post(script)
  }

  /** Sends, and waits until some of the reply is shown. */
  async startStream(script: Omit<Script, 'id'>): Promise<string> {
    const { length } = this.deltas
    const id = await this.send(script)
    await until('the reply streams', () => this.deltas.length > length)
    return id
  }

  read(): Promise<Snapshot> {
    return this.#host.call('GET', `/chats/${this.id}?limit=10000`)
  }

  shows(status: Snapshot['status']): Promise<void> {
    return until(`the chat shows "${status}"`, () => this.view?.status === status)
  }

  /** The chat takes a new message and answers it. */
  async checkGoesOn(): Promise<void> {
    await this.#host.call('POST', `/chats/${this.id}/stop`, {})
    const id = await this.send({ deltas: 2, ms: 0 })
    await until('the reply is whole', () => {
      const [message, reply] = this.view!.items.slice(-2)
      return message?.text.includes(id) && reply?.text === '1 2 ' && this.view!.status === 'idle'
    })
    const { items } = await this.read()
    assert.deepEqual(plain(this.view!.items), items.slice(-this.view!.items.length), 'The stream and a read differ')
  }

  /** Checks the file against all that was seen, and returns and forgets the deltas that it lacks. */
  checkFile(folder: string): Seen[] {
    const text = readFileSync(join(folder, `${this.id}.jsonl`), 'utf8')
    // What follows the last newline or the first zero is a torn tail.
    const lines = text.split('\0')[0]!.split('\n').slice(0, -1)
    const entries = lines.map((line) => ({ ...JSON.parse(line), crc: undefined }) as ChatEntry & { send?: string })
    entries.forEach(({ seq }, index) => assert.equal(seq, index + 1, 'The file has a gap'))

    const lost = this.seen.filter(({ entry }) => entry.seq > entries.length)
    this.seen = this.seen.filter(({ entry }) => entry.seq <= entries.length)
    for (const { entry } of this.seen) assert.deepEqual(plain(entries[entry.seq - 1]), entry, 'A line has changed')
    for (const { entry } of lost) assert(entry.type !== 'damage' && !isStructural(entry), `A ${entry.type} is lost`)
    for (const id of this.acknowledged)
      assert(
        entries.some(({ send }) => send === id),
        'An acknowledged message is lost',
      )

    const ran = this.#hosts.flatMap((host) => host.reported('ran'))
    for (const { id } of this.#sent) {
      const runs = ran.filter((other) => other === id).length
      const lines = entries.filter(({ type, send }) => type === 'user' && send === id).length
      assert(runs <= lines && lines <= 1, `A message ran ${runs} times, and has ${lines} lines`)
    }
    return lost
  }

  /** A host that has just started shows the chat as over, with all the text that its file has. */
  async checkRecovered(): Promise<void> {
    const { status, items, state } = await this.read()
    assert.deepEqual([status, state.open], ['idle', []], 'Recovery left something open')
    const texts = new Map<number, string>()
    for (const { entry } of this.seen)
      if (entry.type === 'delta') texts.set(entry.item, (texts.get(entry.item) ?? '') + entry.text)
    for (const [id, text] of texts)
      assert(items.find((item) => item.id === id)?.text.includes(text), `Item ${id} lacks text that was shown`)
  }

  async #post(script: Script): Promise<string> {
    await this.#host.call('POST', `/chats/${this.id}/messages`, { id: script.id, text: JSON.stringify(script) })
    this.acknowledged.add(script.id)
    return script.id
  }

  async #follow(response: Response): Promise<void> {
    const events = response.body!.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream())
    for await (const { event, id, data } of events) {
      if (event === 'snapshot') this.view = JSON.parse(data) as Snapshot
      assert.notEqual(event, 'failure', `The stream failed: ${data}`)
      if (event !== 'entries') continue
      const entries = JSON.parse(data) as ChatEntry[]
      assert.equal(entries[0]!.seq, this.view!.state.seq + 1, 'The stream has a gap or a repeat')
      for (const entry of entries) this.seen.push({ entry, at: performance.now() })
      this.view = foldSnapshot(this.view!, { entries, cursor: id! })
    }
  }
}

export function plain(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value))
}
