import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { loadPeers } from '../peers.ts'
import type { Writer } from './writer.ts'

/** WAL mode, one commit for each event. Tiered, only a step's last commit syncs, as ours does. */
export function sqlite(mode: 'tiered' | 'full'): Writer {
  return async (folder) => {
    const db = new Sqlite(join(folder, 'events.sqlite'))
    db.exec(
      'PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; CREATE TABLE events (chat TEXT, seq INTEGER, json TEXT)',
    )
    db.exec('CREATE UNIQUE INDEX by_chat ON events (chat, seq)')
    db.pragma(`synchronous = ${mode === 'full' ? 'FULL' : 'NORMAL'}`)
    const insert = db.prepare('INSERT INTO events VALUES (?, ?, ?)')
    return {
      async chat(id) {
        let seq = 1
        return async (step) => {
          for (const event of step) {
            const mustSync = mode === 'tiered' && event === step.at(-1)
            if (mustSync) db.exec('PRAGMA synchronous = FULL')
            insert.run(id, ++seq, JSON.stringify(event))
            if (mustSync) db.exec('PRAGMA synchronous = NORMAL')
          }
        }
      },
      close: () => db.close(),
    }
  }
}

/**
 * Its file store in this process, with no HTTP. It syncs every append. `batched` joins a step's events into one append,
 * which is the most that a client could do for it, though no delta could then be shown before its step's end.
 */
export function durableStreams(mode: 'each' | 'batched'): Writer {
  return async (dataDir) => {
    const store = new (await loadPeers()).FileBackedStreamStore({ dataDir, maxFileHandles: 1000 })
    return {
      async chat(id) {
        await store.create(`/${id}`, { contentType: 'application/octet-stream' })
        return (step) => {
          const lines = step.map((event) => `${JSON.stringify(event)}\n`)
          const appends = mode === 'each' ? lines : [lines.join('')]
          return Promise.all(appends.map((text) => store.append(`/${id}`, Buffer.from(text))))
        }
      },
      close: () => store.close(),
    }
  }
}

export const piDurable: Writer = async (folder) => {
  const harness = await (await loadPeers()).openPiDurable(folder)
  return {
    async chat() {
      const commit = await harness.chat()
      return (step) => Promise.all(step.map(commit))
    },
    close: () => harness.close(),
  }
}

/** It never syncs. It has no deltas of its own, so each event is a custom entry. */
export const piSessions: Writer = async (folder) => {
  const { SessionManager } = await loadPeers()
  return {
    async chat() {
      const session = SessionManager.create(folder, folder)
      // It writes nothing until it has an assistant message.
      session.appendMessage({ role: 'assistant', content: [] })
      return async (step) => step.forEach((event) => session.appendCustomEntry(event.type, event))
    },
    close() {},
  }
}
