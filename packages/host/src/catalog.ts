import {
  type ChatState,
  type ErrorInfo,
  type Fields,
  hasCode,
  loadState,
  type Status,
  statusOf,
  type Store,
} from '@inkfirst/core'
import { chatTitle, publicError, UNTITLED } from '@inkfirst/core/internal'
import type { z } from 'zod'
import type { Imports } from './imports.ts'
import type { ListInput } from './input.ts'
import type { OpenChats } from './open-chats.ts'
import { isLimited, isWithin, noSuchChat, type Scope } from './scope.ts'

export interface ChatSummary {
  id: string
  title: string
  status: Status
  error?: ErrorInfo
  agent?: string
  cwd?: string
  archived?: boolean
  metadata?: Fields
  /** Milliseconds since 1970. */
  modified: number
  /** A provider's chat that has no journal yet. */
  old?: boolean
}

export interface ChatList {
  chats: ChatSummary[]
  /** Pass it as `before` for the next page. */
  next?: string
}

type Details = Omit<ChatSummary, 'id' | 'modified'>

interface Candidate {
  id: string
  modified: number
  /** Changes whenever the details may have. */
  stamp: string
  load: () => Promise<Details | undefined>
}

/** Lists journals and old chats together. It looks into only the files that a page needs, and opens none for writing. */
export class Catalog {
  readonly #seen = new Map<string, { stamp: string; details?: Details }>()

  constructor(
    private readonly store: Store,
    private readonly imports: Imports,
    private readonly chats: OpenChats,
  ) {}

  async list({ limit, before, archived, project, metadata = {}, open }: z.output<typeof ListInput>): Promise<ChatList> {
    const chats: ChatSummary[] = []
    const candidates = open ? this.#openCandidates() : await this.#candidates()
    candidates.sort((a, b) => Math.floor(b.modified) - Math.floor(a.modified) || (a.id < b.id ? 1 : -1))
    for (const candidate of candidates) {
      if (before !== undefined && placeOf(candidate) >= before) continue
      const details = await this.#details(candidate)
      if (!details || (details.archived ?? false) !== archived || !isWithin(metadata, details.metadata)) continue
      if (project !== undefined && details.cwd !== project) continue
      if (chats.length === limit) return { chats, next: placeOf(chats.at(-1)!) }
      chats.push({ id: candidate.id, ...details, modified: candidate.modified })
    }
    return { chats }
  }

  /** What the list would say of a chat that has a journal, but for its time. */
  async summary(id: string, scope: Scope): Promise<Omit<ChatSummary, 'modified'>> {
    const unreadable = (error: unknown): never => {
      throw hasCode(error, 'not_found') || isLimited(scope) ? noSuchChat(id) : error
    }
    const details = this.#live(id) ?? (await this.#stored(id).catch(unreadable))
    if (!isWithin(scope, details.metadata)) throw noSuchChat(id)
    return { id, ...details }
  }

  #live(id: string): Details | undefined {
    const journal = this.chats.peek(id)?.journal
    if (!journal) return undefined
    const { view, failure } = journal
    return {
      ...detailsOf(view.state, failure ? 'failed' : statusOf(view.state)),
      error: failure && publicError(failure),
    }
  }

  /** A chat that this host doesn't have open runs nothing here, whatever a crash left in its file. */
  async #stored(id: string): Promise<Details> {
    return detailsOf((await loadState(this.store.read(id))).state, 'idle')
  }

  #openCandidates(): Candidate[] {
    return this.chats.all.map(({ id, written = 0 }) => ({
      id,
      modified: written,
      stamp: 'open',
      load: async () => undefined,
    }))
  }

  async #candidates(): Promise<Candidate[]> {
    const [logs, olds] = await Promise.all([this.store.list(), this.imports.offered()])
    const all = new Map<string, Candidate>()
    for (const { id, path, modified, importer } of olds) {
      const load = async (): Promise<Details | undefined> => {
        const about = await importer.describe(path)
        if (!about || about.unlisted) return undefined
        return { title: about.title || UNTITLED, status: 'idle', agent: importer.agent, cwd: about.cwd, old: true }
      }
      all.set(id, { id, modified, stamp: `${modified}`, load })
    }
    for (const { id, modified, size } of logs) {
      const load = (): Promise<Details> => this.#stored(id)
      all.set(id, { id, modified: Math.max(modified, all.get(id)?.modified ?? 0), stamp: `${modified} ${size}`, load })
    }
    for (const id of this.#seen.keys()) if (!all.has(id)) this.#seen.delete(id)
    return [...all.values()]
  }

  async #details({ id, stamp, load }: Candidate): Promise<Details | undefined> {
    const live = this.#live(id)
    if (live) return live
    try {
      if (this.#seen.get(id)?.stamp !== stamp) this.#seen.set(id, { stamp, details: await load() })
      return this.#seen.get(id)?.details
    } catch (error) {
      return hasCode(error, 'not_found', 'ENOENT')
        ? undefined
        : { title: id, status: 'failed', error: publicError(error) }
    }
  }
}

function detailsOf(state: ChatState, status: Status): Details {
  const { agent, cwd, archived, metadata } = state.settings
  return { title: chatTitle(state), status, agent, cwd, archived, metadata }
}

/** Sorts as text in the order of time, then id. */
function placeOf({ modified, id }: { modified: number; id: string }): string {
  return `${String(Math.floor(modified)).padStart(15, '0')}.${id}`
}
