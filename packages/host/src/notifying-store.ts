import type { ChangeListener, Store } from '@inkfirst/core'
import { waitAtMost } from '@inkfirst/core/internal'

/** A healthy mirror has a change by then, and nobody waits longer for one that isn't. */
export const MIRROR_WAIT_MS = 50

/** The part of a store that creates, opens, reads and removes logs. */
export type Logs = Pick<Store, 'create' | 'open' | 'read' | 'remove' | 'removed'>

export interface StoreListener {
  /** The host's id among those that share the store. */
  readonly owner: string | undefined
  created(id: string): Promise<void>
  removed(id: string): void
}

/** A store that tells the host's readers and the mirrors' feed of each log that it creates or removes. */
export function notifyingStore(store: Store, listener: StoreListener, feed?: ChangeListener): Logs {
  const tellFeed = async (id: string): Promise<void> => feed && waitAtMost(MIRROR_WAIT_MS, feed.changed(id))
  return {
    open: (id, options) => store.open(id, { ...options, owner: listener.owner }),
    read: (id) => store.read(id),
    removed: () => store.removed(),
    async create(id, events, options) {
      await store.create(id, events, options)
      void tellFeed(id)
      await listener.created(id)
    },
    async remove(id, options) {
      await store.remove(id, options)
      listener.removed(id)
      await tellFeed(id)
    },
  }
}
