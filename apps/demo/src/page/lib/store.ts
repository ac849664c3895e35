import * as database from 'idb-keyval'
import { useSyncExternalStore } from 'react'

/** A value that outlives the components that show it. */
export class Store<T> {
  readonly #subscribers = new Set<() => void>()

  constructor(private value: T) {}

  get = (): T => this.value

  set = (value: T): void => {
    this.value = value
    for (const subscriber of this.#subscribers) subscriber()
  }

  subscribe = (subscriber: () => void): (() => void) => {
    this.#subscribers.add(subscriber)
    return () => this.#subscribers.delete(subscriber)
  }
}

export function useStore<T>(store: Pick<Store<T>, 'get' | 'subscribe'>): T {
  return useSyncExternalStore(store.subscribe, store.get)
}

/** A store that survives a reload. A `shared` one is the same in every tab. Where storage is full or turned off, it still works in memory. */
export function saved<T>(name: string, initial: T, { shared = false } = {}): Store<T> {
  const key = `inkfirst:${name}`
  const read = (): T => attempt(() => JSON.parse(localStorage.getItem(key) ?? '') as T) ?? initial
  const store = new Store(read())
  if (shared) addEventListener('storage', (event) => event.key === key && store.set(read()))
  store.subscribe(() => {
    const value = store.get()
    // A value from another tab is not saved again, because that write could overwrite the tab's next value.
    if (value === read()) return
    attempt(() => (value === initial ? localStorage.removeItem(key) : localStorage.setItem(key, JSON.stringify(value))))
  })
  return store
}

/** For lists that hold images, which are too large for `localStorage`. What was saved arrives a moment later. */
export function savedList<T>(name: string): Store<T[]> {
  const key = `inkfirst:${name}`
  const store = new Store<T[]>([])
  let known: T[] = []
  // Only what changed here is saved, since another tab may have added its own.
  const save = (): void => {
    const [before, now] = [known, store.get()]
    known = now
    const gone = new Set(before.filter((one) => !now.includes(one)).map((one) => JSON.stringify(one)))
    const added = now.filter((one) => !before.includes(one))
    const change = (all: T[] = []): T[] => [...all.filter((one) => !gone.has(JSON.stringify(one))), ...added]
    if (gone.size || added.length) database.update(key, change).catch(() => {})
  }
  const load = async (): Promise<void> => {
    known = (await database.get<T[]>(key)) ?? []
    store.subscribe(save)
    if (known.length || store.get().length) store.set([...known, ...store.get()])
  }
  load().catch(() => {})
  return store
}

function attempt<T>(work: () => T): T | undefined {
  try {
    return work()
  } catch {
    return undefined
  }
}
