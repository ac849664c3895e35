import type { AgentEvent } from '@inkfirst/core'
import type { MessageOf } from './messages.ts'

/** Names the blocks that stream, and matches each with the `assistant` message that later repeats it whole. */
export class Stream {
  #reply?: string
  #keys = 0
  #open: { key: string; kind: string; index?: number }[] = []

  translate({ type, index, message, delta }: MessageOf<'stream_event'>['event']): AgentEvent[] {
    if (type === 'message_start') return this.begin(message?.id)
    const text = delta?.text ?? delta?.thinking
    if (type !== 'content_block_delta' || !text) return []
    const kind = delta?.text === undefined ? 'thinking' : 'text'
    let block = this.#open.find((open) => open.index === index)
    if (!block) this.#open.push((block = { key: this.#newKey(), kind, index }))
    return [{ type: 'delta', kind, key: block.key, text }]
  }

  /** A new reply means that the last one's unfinished blocks were given up for a retry. */
  begin(reply: string | undefined): AgentEvent[] {
    if (reply === this.#reply && reply !== undefined) return []
    this.#reply = reply
    return this.#open.splice(0).map(({ key }) => ({ type: 'retraction', key }))
  }

  /** The key of the block that an `assistant` message finishes. */
  finish(kind: string): string {
    const index = this.#open.findIndex((open) => open.kind === kind)
    return index < 0 ? this.#newKey() : this.#open.splice(index, 1)[0]!.key
  }

  /** What is unfinished at a turn's end stays in the chat as partial text. */
  endTurn(): void {
    this.#open = []
  }

  #newKey(): string {
    return `b${++this.#keys}`
  }
}
