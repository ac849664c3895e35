import { resolve } from 'node:path'
import {
  type ChatEvent,
  type ChatState,
  errorInfo,
  hasCode,
  type Importer,
  ImportEvent,
  initialState,
  InkfirstError,
  type OldChat,
  parseInput,
  type Usage,
} from '@inkfirst/core'
import { addUsage, compiled, entriesFrom, limitDepth } from '@inkfirst/core/internal'
import { Draft } from '../decide/draft.ts'
import { recordImport } from '../decide/record-import.ts'
import type { Logs } from '../notifying-store.ts'
import type { Journal } from '../owner/journal.ts'
import { noSuchChat } from '../scope.ts'

/** A catch-up waits for the disk after this many events, which keeps its memory flat. */
const EVENTS_PER_SYNC = 512
const ITEM_LINES = new Set(['user', 'assistant', 'reasoning', 'compaction'])

export interface Found extends OldChat {
  importer: Importer
}

/** Brings providers' old chats into the store, and keeps them in step with files that grow. */
export class Imports {
  constructor(
    private readonly store: Logs,
    private readonly importers: Importer[],
  ) {}

  /** The files in the providers' own folders, less those whose chat was deleted. */
  async offered(): Promise<Found[]> {
    const found = await this.#list()
    const removed = new Set(found.length ? await this.store.removed() : [])
    return found.filter(({ id }) => !removed.has(id))
  }

  async find(id: string): Promise<Found | undefined> {
    const found = (await this.offered()).find((old) => old.id === id)
    return found && (await isOld(found)) ? found : undefined
  }

  /** The conversations at a path, or with none, all the old chats on offer. */
  async under(path?: string): Promise<Found[]> {
    const found: Found[] = []
    for (const file of path === undefined ? await this.offered() : await this.#list(resolve(path))) {
      const isNamed = path !== undefined && file.path === resolve(path)
      if (await isOld(file, isNamed)) found.push(file)
    }
    if (found.length || path === undefined) return found
    const agents = this.importers.map(({ agent }) => agent).join(' or ')
    throw new InkfirstError('not_a_transcript', `${path} is no ${agents} transcript, and holds none with a message`)
  }

  /** Imports a file whole, or leaves nothing. If another process is first, its import stands, and so does its delete. */
  async create({ id, path, importer, modified }: Found, { evenIfRemoved = false } = {}): Promise<void> {
    try {
      await this.store.create(id, importedEvents(importer, path, modified), { modified, unlessRemoved: !evenIfRemoved })
    } catch (cause) {
      if (hasCode(cause, 'already_exists')) return
      if (hasCode(cause, 'not_found')) throw noSuchChat(id)
      throw new InkfirstError('import_failed', `Could not import ${path}. ${errorInfo(cause).message}`, { cause })
    }
  }

  /** The importer and new version of a chat's source, if that has changed. */
  async growth({ source }: ChatState): Promise<{ importer: Importer; version: string } | undefined> {
    const importer = this.importers.find(({ agent }) => agent === source?.importer)
    if (!source || source.forkedTo || !importer) return undefined
    const version = await importer.version(source.path)
    return version === undefined || version === source.version ? undefined : { importer, version }
  }

  /** Adds what the source gained. If the chat went on too, the source becomes a chat of its own. */
  async catchUp(id: string, journal: Journal): Promise<void> {
    const grown = await this.growth(journal.state)
    if (!grown || journal.failure) return
    const { importer, version } = grown
    const { seq, last, ...old } = journal.state.source!
    const source = { ...old, version }
    const events = importer.read(source.path, source.position)

    if (source.continued) {
      const forkedTo = (await hasMessage(events)) ? `${id}-fork` : undefined
      if (forkedTo) await this.create({ id: forkedTo, path: source.path, importer, modified: Date.now() })
      return journal.decide((draft) => {
        const text = `The original conversation went on as well. Its new turns are in the chat ${forkedTo}.`
        draft.add({ type: 'source', ...source, forkedTo })
        if (forkedTo) draft.add({ type: 'notice', reason: 'info', text })
      })
    }

    const answered = await takeBackUnfinished(journal, seq, last)
    let count = 0
    for await (const event of events) {
      if (event.type === 'tool_result' && answered.delete(event.key)) continue
      // A power cut can keep a late line and take an earlier one, and the position vouches for all before it.
      if (event.type === 'position') await journal.released()
      journal.decide((draft) => recordImport(draft, validEvent(event), source))
      if (++count % EVENTS_PER_SYNC === 0) await journal.released()
    }
  }

  async #list(path?: string): Promise<Found[]> {
    const lists = this.importers.map(async (importer) =>
      (await importer.list(path)).map((old) => ({ ...old, importer })),
    )
    // A session's file may have been copied. The copy that changed last stands for it.
    const found = (await Promise.all(lists)).flat().sort((a, b) => a.modified - b.modified)
    return [...new Map(found.map((old) => [old.id, old])).values()]
  }
}

/** A session that the host started counts only if the user named its file. */
function isOld({ importer, path }: Found, isNamed = false): Promise<boolean> {
  return importer.describe(path).then(
    (about) => about !== undefined && (isNamed || !about.unlisted),
    // Its own import then says why it can't be read, and the other files go on.
    () => true,
  )
}

/**
 * Takes back a catch-up that was cut short, which is all that was said after the `source` line at `seq`. A rewind
 * leaves totals as they are, and the results of earlier calls: this undoes the first, and returns those calls' keys.
 */
async function takeBackUnfinished(journal: Journal, seq: number, last: string | null): Promise<Set<string>> {
  const answered = new Set<string>()
  let usage = initialState.usage
  let hasItems = false
  for await (const entries of entriesFrom(await journal.latest(), seq + 1)) {
    for (const entry of entries) {
      hasItems ||= ITEM_LINES.has(entry.type) || (entry.type === 'notice' && entry.reason !== 'damage')
      if (entry.type === 'usage') usage = addUsage(usage, entry)
      if (entry.type !== 'user' || entry.cut || (entry.item ?? seq) >= seq) continue
      const [block] = entry.message.content
      if (block?.type === 'tool_result') answered.add(block.tool_use_id)
    }
  }
  journal.decide((draft) => {
    if (hasItems) draft.add({ type: 'rewind', from: seq + 1, last })
    if (Object.values(usage).some(Boolean)) draft.add({ type: 'usage', ...negated(usage) })
  })
  return answered
}

function negated(usage: Usage): Usage {
  return Object.fromEntries(Object.entries(usage).map(([name, amount]) => [name, -amount])) as Usage
}

async function* importedEvents(importer: Importer, path: string, modified: number): AsyncGenerator<ChatEvent> {
  // Taken first, so that what the file gains during the read is caught up later.
  const source = { importer: importer.agent, path, version: (await importer.version(path)) ?? '' }
  const timestamp = new Date(modified).toISOString()
  const draft = new Draft(initialState)
  draft.add({ type: 'settings', agent: importer.agent })
  for await (const event of importer.read(path)) {
    recordImport(draft, dated(validEvent(event), timestamp), source)
    for (const line of draft.take()) yield line
  }
}

/** A message with no time of its own gets its file's, so that an import doesn't make the chat look new. */
function dated(event: ImportEvent, timestamp: string): ImportEvent {
  const isMessage =
    event.type === 'user' || event.type === 'text' || event.type === 'thinking' || event.type === 'tool_call'
  return isMessage && event.timestamp === undefined ? { ...event, timestamp } : event
}

export function validEvent(event: ImportEvent): ImportEvent {
  return parseInput(compiled(ImportEvent), limitDepth(event), 'import event', 'invalid_event')
}

async function hasMessage(events: AsyncIterable<ImportEvent>): Promise<boolean> {
  for await (const event of events) {
    // A subagent that ran on in the background is no new turn.
    if ('parent' in event && event.parent !== undefined) continue
    if (event.type === 'text' || event.type === 'tool_call' || (event.type === 'user' && !event.kind)) return true
  }
  return false
}
