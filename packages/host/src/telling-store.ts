import type { ChangeListener, Store } from '@inkfirst/core'
import { waitAtMost } from '@inkfirst/core/internal'

/** A healthy mirror has a change by then, and nobody waits longer for one that isn't. */
export const MIRROR_WAIT_MS = 50

/** A store that tells the mirrors' feed of each log that it creates or removes. */
export function tellingStore(store: Store, feed: ChangeListener): Store {
  const tell = (id: string): Promise<void> => waitAtMost(MIRROR_WAIT_MS, feed.changed(id))
  return {
    list: () => store.list(),
    open: (id, options) => store.open(id, options),
    read: (id) => store.read(id),
    removed: () => store.removed(),
    create: (id, events, options) => store.create(id, events, options).then(() => void tell(id)),
    remove: (id, options) => store.remove(id, options).then(() => tell(id)),
  }
}
