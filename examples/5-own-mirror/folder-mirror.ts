import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { InkfirstError, type ItemRow, type Mirror } from '@inkfirst/core'

type Copy = { chat: string; cursor: string; items: ItemRow[] }

/** Keeps each chat's finished items in a JSON file. */
export function folderMirror(folder: string): Mirror {
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  // A draft that a crash left may hold a chat that is deleted later.
  for (const name of readdirSync(folder)) if (name.endsWith('.draft')) rmSync(join(folder, name))
  const fileOf = (chat: string): string => join(folder, `${createHash('sha256').update(chat).digest('hex')}.json`)
  const files = (): string[] =>
    readdirSync(folder).flatMap((name) => (name.endsWith('.json') ? join(folder, name) : []))
  const load = (file: string): Copy => JSON.parse(readFileSync(file, 'utf8')) as Copy
  const copyOf = (chat: string): Copy | undefined => (existsSync(fileOf(chat)) ? load(fileOf(chat)) : undefined)

  return {
    async apply(chat, { after, cursor, dropFrom = Infinity, items = [] }) {
      const old = copyOf(chat)
      if (old?.cursor !== after) throw new InkfirstError('conflict', 'The batch does not follow the cursor')
      const kept = old?.items.filter(({ id }) => id < dropFrom) ?? []
      const byId = new Map([...kept, ...items].map((item) => [item.id, item]))
      // The rename stores the rows and their cursor together.
      const draft = `${fileOf(chat)}.draft`
      writeFileSync(draft, JSON.stringify({ chat, cursor, items: [...byId.values()] }), { flush: true })
      renameSync(draft, fileOf(chat))
    },
    cursors: async () =>
      new Map(
        files()
          .map(load)
          .map(({ chat, cursor }) => [chat, cursor]),
      ),
    itemIds: async (chat) => copyOf(chat)?.items.map(({ id }) => id) ?? [],
    purge: async (chat) => ['.draft', ''].forEach((end) => rmSync(fileOf(chat) + end, { force: true })),
    clear: async () => files().forEach((file) => rmSync(file)),
    close: async () => {},
  }
}
