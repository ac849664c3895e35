import type { Attachment, Content } from '@inkfirst/client'
import { saved, savedList, type Store } from '../lib/store.ts'

export interface Unsent {
  id: string
  content: Content
}

/** What the user has written for one chat and the journal doesn't have. All of it survives a reload. */
export class Draft {
  readonly text: Store<string>
  readonly attachments: Store<Attachment[]>
  /** Messages that left the composer, until the server has them. */
  readonly unsent: Store<Unsent[]>

  constructor(chat: string) {
    this.text = saved(`draft:${chat}`, '', { shared: true })
    this.attachments = savedList(`attachments:${chat}`)
    this.unsent = savedList(`unsent:${chat}`)
  }

  get content(): Content {
    return contentOf(this.text.get(), this.attachments.get())
  }

  /** Adds to what is there, so that nothing typed is lost. */
  add(content: Content): void {
    this.text.set([this.text.get().trim(), textOf(content)].filter(Boolean).join('\n\n'))
    this.attachments.set([...this.attachments.get(), ...attachmentsOf(content)])
  }

  /** Takes out what was sent, and leaves what has been added since. */
  clear(sent = this.content): void {
    const [now, text] = [this.text.get(), textOf(sent)]
    if (now.startsWith(text)) this.text.set(now.slice(text.length).trimStart())
    this.attachments.set(this.attachments.get().filter((attachment) => !sent.includes(attachment)))
  }

  forget(id: string): void {
    this.unsent.set(this.unsent.get().filter((message) => message.id !== id))
  }
}

const drafts = new Map<string, Draft>()

/** With no id, the draft of the chat that is yet to be made. */
export function draftOf(chat = ''): Draft {
  if (!drafts.has(chat)) drafts.set(chat, new Draft(chat))
  return drafts.get(chat)!
}

export function contentOf(text: string, attachments: Attachment[] = []): Content {
  return text.trim() ? [...attachments, { type: 'text', text }] : attachments
}

export function textOf(content: Content): string {
  return content.flatMap((block) => (block.type === 'text' ? block.text : [])).join('\n\n')
}

export function attachmentsOf(content: Content): Attachment[] {
  return content.filter((block) => block.type !== 'text')
}
