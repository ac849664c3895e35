import { randomUUID } from 'node:crypto'
import type { Item, Snapshot } from '@inkfirst/core'
import { createHost, type Host, type HostOptions } from '@inkfirst/host'
import { expect, onTestFinished } from 'vitest'
import { type Line, parseLines } from './scratch.ts'
import { journalFile } from './stores/files.ts'
import { journalText, storeAt } from './stores/index.ts'

/** A chat's items as `kind: text`, with the status of any that didn't end well. */
export function outline({ items }: { items: Item[] }): string[] {
  return items
    .filter(({ kind }) => kind !== 'part')
    .map((item) => {
      const text = item.kind === 'tool' ? item.name : item.kind === 'notice' ? item.reason : item.text
      return `${item.parent === undefined ? '' : '> '}${item.kind}: ${text}${item.status === 'done' ? '' : ` (${item.status})`}`
    })
}

/** One chat of a real host on the test run's store, with the waiting that tests need. */
export class TestChat {
  host: Host
  readonly errors: unknown[] = []
  /** Where the journal is, if the store is on files. */
  readonly file: string

  constructor(
    readonly home: string,
    private readonly options: Omit<HostOptions, 'store'>,
    readonly id = 'chat',
  ) {
    this.file = journalFile(home, id)
    this.host = this.#start()
    onTestFinished(() => this.host.close())
  }

  /** A new chat with the first of the agents, working in `home`. */
  static async create(home: string, options: Omit<HostOptions, 'store'>): Promise<TestChat> {
    const chat = new TestChat(home, options)
    await chat.host.create({ id: chat.id, agent: Object.keys(options.agents)[0]!, cwd: home })
    // It writes nothing, and opens the chat, so that the test's next write is made in its own tick.
    await chat.host.resumeQueue(chat.id)
    return chat
  }

  read(): Promise<Snapshot> {
    return this.host.read(this.id, { limit: 10_000 })
  }

  async outline(): Promise<string[]> {
    return outline(await this.read())
  }

  send(text: string, id: string = randomUUID()): Promise<void> {
    return this.host.send(this.id, { id, text })
  }

  stop(): Promise<void> {
    return this.host.stop(this.id)
  }

  /** Sends, and waits until the chat is idle. */
  async turn(text: string): Promise<Snapshot> {
    await this.send(text)
    return this.status('idle')
  }

  async status(status: Snapshot['status']): Promise<Snapshot> {
    await expect.poll(async () => (await this.read()).status).toBe(status)
    return this.read()
  }

  async until(test: () => unknown): Promise<void> {
    await expect.poll(test).toBeTruthy()
  }

  /** Waits until the outline has this line. */
  async shows(line: string): Promise<void> {
    await expect.poll(() => this.outline()).toContain(line)
  }

  /** Waits for a prompt, and returns it. */
  async prompt(): Promise<Item & { kind: 'prompt' }> {
    return (await this.status('waiting')).state.open.find((item) => item.kind === 'prompt')!
  }

  /** The journal as it is stored now. PostgreSQL has a line only once it is committed, which a `read` waits for. */
  text(): string {
    return journalText(this.home, this.id)
  }

  lines(): Line[] {
    return parseLines(this.text())
  }

  types(): string[] {
    return this.lines().map((line) => line.type)
  }

  async restart(): Promise<void> {
    await this.host.close()
    this.host = this.#start()
  }

  /** Cuts the running turn at once, as a drain's deadline does, and starts the host that takes it over. */
  async handOver(): Promise<void> {
    await this.host.drain({ deadlineMs: 0 })
    await this.restart()
  }

  #start(): Host {
    return createHost({
      store: storeAt(this.home),
      onError: (error) => this.errors.push(error),
      ...this.options,
    })
  }
}
