import type { Mirror, MirrorProgress } from '@inkfirst/core'

/** A mirror's cursors. One that reports its progress is asked each time, because another process may be feeding it. */
export class Marks {
  /** The cursor of each chat, as last read or written. */
  known = new Map<string, string>()
  /** The mirror's last report. */
  progress?: MirrorProgress

  /** `onReplaced` is called when the mirror turns out to have been emptied, by any process. */
  constructor(
    private readonly mirror: Mirror,
    private readonly onReplaced: () => void,
  ) {}

  /** A map that has the cursors of these chats. */
  async read(chats: string[]): Promise<Map<string, string>> {
    if (!this.mirror.progress) return this.known
    const progress = await this.mirror.progress(chats)
    const isReplaced = this.progress !== undefined && this.progress.id !== progress.id
    this.progress = progress
    if (isReplaced) this.onReplaced()
    return progress.cursors
  }

  /** Brings `known` up to date for these chats. */
  async load(chats: string[]): Promise<void> {
    const cursors = await this.read(chats)
    for (const chat of chats) {
      if (cursors.has(chat)) this.known.set(chat, cursors.get(chat)!)
      else this.known.delete(chat)
    }
  }

  /** Reads every cursor. Returns the chats whose cursor has changed: a batch failed, the mirror was reset, or another process wrote. */
  async loadAll(): Promise<string[]> {
    const [known, found] = [this.known, await this.mirror.cursors()]
    this.known = found
    return [...known.keys(), ...found.keys()].filter((chat) => known.get(chat) !== found.get(chat))
  }
}
