import { randomUUID } from 'node:crypto'
import {
  type ChatRow,
  InkfirstError,
  type ItemRow,
  type Mirror,
  type MirrorBatch,
  type MirrorProgress,
} from '@inkfirst/core'

/** The least that a mirror is, with a record of its writes and a way to make them fail or wait. */
export class MemoryMirror implements Mirror {
  readonly chats = new Map<string, { cursor: string; chat: Partial<ChatRow>; items: Map<number, ItemRow> }>()
  readonly writes: { chat: string; batch?: MirrorBatch }[] = []
  /** Runs before each write. */
  before: (chat: string, batch?: MirrorBatch) => unknown = () => {}

  constructor(readonly detached = false) {}

  texts(chat: string): string[] {
    return [...(this.chats.get(chat)?.items.values() ?? [])].sort((a, b) => a.id - b.id).map(({ text }) => text)
  }

  async cursors(): Promise<Map<string, string>> {
    return new Map([...this.chats].map(([chat, { cursor }]) => [chat, cursor]))
  }

  async apply(chat: string, batch: MirrorBatch): Promise<void> {
    await this.before(chat, batch)
    const held = this.chats.get(chat)
    if (held?.cursor !== batch.after) throw new InkfirstError('conflict', 'The cursor has moved')
    this.writes.push({ chat, batch })
    const kept = [...(held?.items.values() ?? [])].filter(({ id }) => id < (batch.dropFrom ?? Infinity))
    const items = new Map([...kept, ...(batch.items ?? [])].map((item) => [item.id, item]))
    this.chats.set(chat, { cursor: batch.cursor, chat: { ...held?.chat, ...batch.chat }, items })
  }

  async purge(chat: string): Promise<void> {
    await this.before(chat)
    this.writes.push({ chat })
    this.chats.delete(chat)
  }

  async clear(): Promise<void> {
    this.chats.clear()
  }

  async itemIds(chat: string): Promise<number[]> {
    return [...(this.chats.get(chat)?.items.keys() ?? [])]
  }

  async close(): Promise<void> {}
}

/** One that reports its progress, so that the feeds which share it take turns. */
export class SharedMemoryMirror extends MemoryMirror {
  id = randomUUID()
  position?: string

  async progress(chats: string[]): Promise<MirrorProgress> {
    const held = chats.filter((chat) => this.chats.has(chat))
    const cursors = new Map(held.map((chat) => [chat, this.chats.get(chat)!.cursor]))
    return { id: this.id, position: this.position, cursors }
  }

  async savePosition(id: string, position: string | undefined): Promise<void> {
    if (id === this.id) this.position = position
  }

  override clear(): Promise<void> {
    Object.assign(this, { id: randomUUID(), position: undefined })
    return super.clear()
  }
}
