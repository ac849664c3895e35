import { statSync } from 'node:fs'
import type { Database } from '../kit/database.ts'

/** Remembers which logs both sides have had, so that a later copy can tell a deleted chat from a new one. */
export class Ledger {
  constructor(
    private readonly database: Database,
    private readonly folder: string,
  ) {}

  /** Each id that the database has shared with a folder, and whether that was this folder. */
  async read(): Promise<Map<string, boolean>> {
    const sql = `select id, bool_or(folder = $1) as "isOurs" from ${this.database.schema}.copies group by id`
    const rows = await this.database.query<{ id: string; isOurs: boolean }>(sql, [this.#folderKey()], { isRead: true })
    return new Map(rows.map(({ id, isOurs }) => [id, isOurs]))
  }

  async add(ids: string[]): Promise<void> {
    if (ids.length === 0) return
    const sql = `insert into ${this.database.schema}.copies select unnest($1::text[]), $2 on conflict do nothing`
    await this.database.query(sql, [ids, this.#folderKey()])
  }

  /** It stays the same if the folder is renamed, and differs for a new folder at the same path. */
  #folderKey(): string {
    const stats = statSync(this.folder, { bigint: true, throwIfNoEntry: false })
    return stats ? `${stats.ino} ${stats.birthtimeNs}` : ''
  }
}
