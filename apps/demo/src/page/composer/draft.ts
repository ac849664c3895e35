import type { Attachment, Content } from '@inkfirst/client'
import { messageOf } from '../lib/client.ts'
import { saved, savedList, type Store } from '../lib/store.ts'
import { attachmentFrom } from './files.ts'

export interface Unsent {
  id: string
  content: Content
  steer?: boolean
}

/** What the user has written for one chat and the journal doesn't have. All of it survives a reload. */
export class Draft {
  readonly text: Store<string>
  readonly attachments: Store<Attachment[]>
  /** Messages that left the composer, until the server has them. */
  readonly unsent: Store<Unsent[]>
  #reading?: Promise<string[]>

  constructor(chat: string) {
    this.text = saved(`draft:${chat}`, '', { shared: true })
    this.attachments = savedList(`attachments:${chat}`, { shared: true })
    this.unsent = savedList(`unsent:${chat}`)
  }

  get content(): Content {
    return contentOf(this.text.get(), this.attachments.get())
  }

  /** Attaches each of these files that it can, and then rejects with what is wrong with the others. */
  async attach(files: File[]): Promise<void> {
    const before = this.#reading
    const reading: Promise<string[]> = (this.#reading = Promise.allSettled(files.map(attachmentFrom)).then(
      async (results) => {
        await before
        const added = results.flatMap((result) => (result.status === 'fulfilled' ? result.value : []))
        this.attachments.set([...this.attachments.get(), ...added])
        if (this.#reading === reading) this.#reading = undefined
        return results.flatMap((result) => (result.status === 'rejected' ? messageOf(result.reason) : []))
      },
    ))
    const problems = await reading
    if (problems.length > 0) throw new Error(problems.join(' '))
  }

  /** Gives the content once no file is being read, so that a send never leaves one behind. */
  whenRead(use: (content: Content) => void): void {
    if (this.#reading) void this.#reading.then(() => this.whenRead(use))
    else use(this.content)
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
