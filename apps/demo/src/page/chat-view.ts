import { foldSnapshot, type Item, type Snapshot, type Update } from '@inkfirst/core'
import { api, chatPath, connect } from './api.ts'
import { button, byId, el, showError } from './dom.ts'
import { itemView } from './item-view.ts'

const RETRY_MS = 1000
const HELD = { paused: 'Paused', doubtful: 'This may have run already, so it will not run' }

/** Follows one chat, and draws it. */
export class ChatView {
  #snapshot?: Snapshot
  #drawn = new Map<number, { item: Item; view: HTMLElement }>()
  #connection?: AbortController
  #queue = ''

  constructor(
    readonly id: string,
    private readonly onStatus: () => void,
  ) {
    for (const name of ['items', 'queue']) byId(name).replaceChildren()
  }

  /** Reconnects by cursor until `pause` is called. */
  async follow(): Promise<void> {
    this.pause()
    const { signal } = (this.#connection = new AbortController())
    while (!signal.aborted) {
      try {
        const updates = await connect(this.id, this.#snapshot?.error ? undefined : this.#snapshot?.cursor, signal)
        showError()
        for await (const update of updates) if (!signal.aborted) this.#apply(update)
      } catch (error) {
        if (!signal.aborted) showError(error)
      }
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS))
    }
  }

  pause(): void {
    this.#connection?.abort()
  }

  async showOlder(): Promise<void> {
    const first = this.#snapshot?.items[0]?.id
    const page = await api<Snapshot>(`${chatPath(this.id)}?before=${first}`)
    const now = this.#snapshot
    if (!now || now.items[0]?.id !== first || this.#connection?.signal.aborted) return
    this.#draw({ ...now, older: page.older, items: [...page.items, ...now.items] })
  }

  #apply(update: Update): void {
    if (update.type === 'snapshot') this.#draw(update.snapshot)
    if (update.type === 'entries') this.#draw(foldSnapshot(this.#snapshot!, update))
    if (update.type === 'hint') byId('status').textContent = update.hint.text
    if (update.type === 'deleted') location.assign('/')
  }

  #draw(snapshot: Snapshot): void {
    const { title, status, error, items, older } = snapshot
    const scroller = byId('scroller')
    const wasAtEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 40
    if (status !== this.#snapshot?.status) {
      this.onStatus()
      showError(error && `${error.message}. Send a message to try again.`)
    }
    this.#snapshot = snapshot
    byId('title').textContent = title
    byId('status').textContent = status
    byId('older').hidden = !older
    byId('stop').hidden = status !== 'working' && status !== 'waiting'
    this.#drawItems(items)
    this.#drawQueue(snapshot.queue)
    if (wasAtEnd) scroller.scrollTop = scroller.scrollHeight
  }

  /** The fold keeps the identity of items that didn't change, so only the others are drawn again. */
  #drawItems(items: Item[]): void {
    const before = this.#drawn
    this.#drawn = new Map()
    for (const item of items) {
      const old = before.get(item.id)
      const view =
        old?.item === item
          ? old.view
          : itemView(item, (answer) => api(`${chatPath(this.id)}/prompts/${item.id}`, answer))
      view.toggleAttribute('open', old?.view.hasAttribute('open') ?? false)
      this.#drawn.set(item.id, { item, view })
    }
    for (const [id, { view }] of before) if (this.#drawn.get(id)?.view !== view) view.remove()
    const list = byId('items')
    let next = list.firstElementChild
    for (const { view } of this.#drawn.values()) {
      if (view === next) next = view.nextElementSibling
      else list.insertBefore(view, next)
    }
  }

  #drawQueue(queue: Snapshot['queue']): void {
    if (this.#queue === (this.#queue = JSON.stringify(queue))) return
    const path = chatPath(this.id)
    const cards = queue.map(({ id, text, held }) => {
      const resume = held === 'paused' && button('Resume', () => api(`${path}/resume`, {}))
      const remove = button('Remove', () => api(`${path}/queue/${encodeURIComponent(id)}`, undefined, 'DELETE'))
      return el('div', {}, text, el('small', {}, held ? HELD[held] : 'Waiting'), resume, remove)
    })
    byId('queue').replaceChildren(...cards)
  }
}
