import type { ChatMessage, ChatPage } from '../protocol.ts'

interface Placed {
  place: number
  message: ChatMessage
}

/** The part of a chat that a client has loaded. A message that did not change stays the same object. */
export class Pages {
  newest?: ChatPage
  #placed: Placed[] = []
  #hasOlder = false

  /** The `before` that gives the next older page, if there is one. */
  get before(): number | undefined {
    return this.#hasOlder ? this.#placed[0]?.place : undefined
  }

  get messages(): ChatMessage[] {
    const waiting = this.newest?.messages.slice(this.newest.places.length) ?? []
    return [...this.#placed.map(({ message }) => message), ...waiting]
  }

  takeNewest(page: ChatPage): void {
    const kept = this.#placed.filter(({ place }) => place < page.from)
    if (kept.length === 0) this.#hasOlder = page.older
    this.#placed = [...kept, ...placed(page)]
    this.newest = page
  }

  takeOlder(page: ChatPage): void {
    this.#hasOlder = page.older
    this.#placed = [...placed(page), ...this.#placed]
  }
}

function placed({ places, messages }: ChatPage): Placed[] {
  return places.map((place, index) => ({ place, message: messages[index]! }))
}
