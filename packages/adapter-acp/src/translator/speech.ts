import type { ContentChunk } from '@agentclientprotocol/sdk'
import type { AgentEvent } from '@inkfirst/core'
import { wordsOf } from './content.ts'

type Kind = 'text' | 'thinking'

/** The text or thought that a program is streaming. The protocol marks no end, so it ends when something else begins. */
export class Speech {
  #open?: { kind: Kind; key: string; messageId?: string; text: string }
  #count = 0

  add(kind: Kind, { content, messageId: id }: ContentChunk): AgentEvent[] {
    if (content.type === 'image' || content.type === 'audio') {
      const url = `data:${content.mimeType};base64,${content.data}`
      return [...this.end(), { type: 'part', part: { type: 'file', url, mediaType: content.mimeType } }]
    }
    const text = wordsOf(content)
    if (text === '') return []
    const messageId = id ?? this.#open?.messageId
    const ended = this.#open?.kind === kind && this.#open.messageId === messageId ? [] : this.end()
    const open = (this.#open ??= { kind, key: `${kind}-${++this.#count}`, messageId, text: '' })
    open.text += text
    return [...ended, { type: 'delta', kind, key: open.key, text }]
  }

  end({ isCut = false } = {}): AgentEvent[] {
    if (!this.#open) return []
    const { kind, key, text } = this.#open
    this.#open = undefined
    return [kind === 'text' && isCut ? { type: kind, key, text, cut: true } : { type: kind, key, text }]
  }

  /** Takes back what is open, since the model starts its reply again. */
  retract(): AgentEvent[] {
    const key = this.#open?.key
    this.#open = undefined
    return key ? [{ type: 'retraction', key }] : []
  }
}
