import { type Agent, type ChangeListener, type Importer, type Store, timerDelay } from '@inkfirst/core'
import { AgentList } from './agent-list.ts'
import type { Allowed } from './allowed.ts'
import { importFiles, type ImportResult } from './import/import-files.ts'
import { Imports } from './import/imports.ts'
import { notifyingStore, type StoreListener } from './notifying-store.ts'
import { Dispatcher } from './owner/dispatcher.ts'
import { OpenChats } from './owner/open-chats.ts'
import { Catalog } from './read/catalog.ts'
import { Observers } from './read/observers.ts'
import { Sources } from './read/sources.ts'
import { Tails } from './read/tails.ts'
import { EVERY_CHAT, parseScope, type Scope } from './scope.ts'
import { type HostParts, type NewChat, ScopedHost } from './scoped-host.ts'

export interface HostOptions {
  store: Store
  agents: Record<string, Agent>
  importers?: Importer[]
  /** Told of every change, so that it can keep mirrors in step: see `@inkfirst/mirror-feed`. */
  feed?: ChangeListener
  /** A quiet chat is closed after this long, which frees its agent, lock and memory. Default five minutes. */
  idleMs?: number
  /** Lets `/clear`, `/new` and `/reset` clear a chat whose agent has no commands of its own. Default false. */
  clearCommand?: boolean
  /** Told of failures that no call is waiting for, such as a full disk. Default `console.error`. */
  onError?: (error: unknown) => void
}

/** For a scoped host whose arguments come from an end user. */
export interface UserLimits {
  /** What the user may choose. */
  allow?: Allowed
  /** The folder and options of the user's new chats, where the user chooses none. */
  defaults?: NewChat
}

export function createHost(options: HostOptions): Host {
  return new Host(options)
}

/** Runs the chats of one store. It has the calls of a `ScopedHost`, on every chat. */
export class Host extends ScopedHost {
  readonly #parts: HostParts
  readonly #recovered: Promise<unknown>

  constructor(options: HostOptions) {
    const parts = assemble(options)
    super(parts, { scope: EVERY_CHAT })
    this.#parts = parts
    const recovering = [options.store, ...Object.values(options.agents)].map(async (part) => part.recover?.())
    this.#recovered = Promise.all(recovering).catch(options.onError ?? console.error)
  }

  /**
   * The same host with only the chats whose metadata has these values, for an app with many users. Give it `limits` if
   * you pass it what a user sent: it then refuses the settings that `limits.allow` doesn't name.
   */
  within(scope: Scope, limits?: UserLimits): ScopedHost {
    const caller = { scope: parseScope(scope), allowed: limits && (limits.allow ?? {}) }
    return new ScopedHost(this.#parts, caller, limits?.defaults)
  }

  /** Imports files and folders, by default all that the importers find. One bad file doesn't hold up the rest. */
  import(paths: string[] = []): AsyncIterable<ImportResult> {
    return importFiles(this.#parts, paths)
  }

  /** Keeps partial text, and leaves no child process and no lock. */
  async close(): Promise<void> {
    const { agentList, catalog, chats, observers, sources } = this.#parts
    try {
      await Promise.all([chats.closeAll(), this.#recovered, agentList.idle()])
    } finally {
      sources.close()
      observers.close()
      // The index can be rebuilt, so a failure to save it is no failure to close.
      await catalog.close().catch(() => {})
    }
  }
}

function assemble(options: HostOptions): HostParts {
  const { importers = [], feed, clearCommand = false, onError = console.error } = options
  const idleMs = timerDelay('idleMs', options.idleMs ?? 300_000)
  const agents = new Map(Object.entries(options.agents))
  const observers = new Observers()
  const tails = new Tails(options.store, observers)
  const listener: StoreListener = {
    created: (id) => tails.created(id).catch(onError),
    removed(id) {
      tails.removed(id)
      catalog.forget(id)
    },
  }
  const store = notifyingStore(options.store, listener, feed)
  const imports = new Imports(store, importers)
  const chats = new OpenChats({ store, agents, imports, observers, feed, idleMs, clearCommand, onError })
  const catalog: Catalog = new Catalog(options.store, imports, chats)
  return {
    store,
    agents,
    observers,
    imports,
    chats,
    catalog,
    agentList: new AgentList(agents),
    sources: new Sources({ store: options.store, chats, imports, observers, tails, catalog, onError }),
    dispatcher: new Dispatcher({ store, agents, chats, imports }),
  }
}
