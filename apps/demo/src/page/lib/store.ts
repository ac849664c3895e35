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

export function useStore<T>(store: Store<T>): T {
  return useSyncExternalStore(store.subscribe, store.get)
}

/** Outlives a reload too. Where storage is full or turned off, it still works in memory. */
export function saved<T>(name: string, initial: T): Store<T> {
  const key = `inkfirst:${name}`
  const store = new Store(attempt(() => JSON.parse(localStorage.getItem(key) ?? '') as T) ?? initial)
  store.subscribe(() => {
    const value = store.get()
    attempt(() => (value === initial ? localStorage.removeItem(key) : localStorage.setItem(key, JSON.stringify(value))))
  })
  return store
}

/** For lists that hold images, which are too large for `localStorage`. What was saved arrives a moment later. */
export function savedList<T>(name: string): Store<T[]> {
  const key = `inkfirst:${name}`
  const store = new Store<T[]>([])
  const save = async (): Promise<void> => (store.get().length ? database.set(key, store.get()) : database.del(key))
  const load = async (): Promise<void> => {
    const earlier = (await database.get<T[]>(key)) ?? []
    store.subscribe(() => void save().catch(() => {}))
    if (earlier.length || store.get().length) store.set([...earlier, ...store.get()])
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
