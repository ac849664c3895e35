import type { Store, StoredLog } from '@inkfirst/core/log'
import { decodeLines, StoreError } from '@inkfirst/jsonl-store/lines'
import type { Chunk } from '../read/pages.ts'
import type { StoreParts } from '../store.ts'
import { createLog } from '../write/create.ts'
import { openLog } from '../write/open.ts'
import { chunksOf } from './chunks.ts'
import { type Bytes, type Side, startingWith } from './side.ts'

const PAGE_CHUNKS = 4096

/** A database's logs as bytes. */
export class DatabaseBytes implements Side {
  constructor(
    readonly store: Store,
    private readonly parts: StoreParts,
  ) {}

  /** It ends at the head that it first saw, however fast the log grows. */
  async *read(id: string): AsyncGenerator<Buffer> {
    let page = await this.parts.pages.read({ id, chunks: PAGE_CHUNKS })
    const { head, throughEpoch } = page
    for (;;) {
      yield Buffer.concat(page.chunks.map(({ data }) => data))
      const after = page.chunks.at(-1)!.last
      if (after === head) return
      page = await this.parts.pages.read({ id, after, through: head, chunks: PAGE_CHUNKS })
      if (page.throughEpoch !== throughEpoch || page.head < head) throw changed(id)
    }
  }

  readDurable(id: string): Bytes {
    return this.read(id)
  }

  async create({ id, modified }: StoredLog, bytes: Bytes): Promise<void> {
    const chunks = chunksOf(bytes, 0)
    const first = (await chunks.next()).value as Chunk
    const [header] = decodeLines(first.data.subarray(0, first.data.indexOf('\n')), 0, 0)
    const format = header?.type === 'header' ? (header as { format?: number }).format : undefined
    const { database, keeper } = this.parts
    await createLog(database, keeper, id, startingWith(first, chunks), { modified, format, unlessRemoved: true })
  }

  async append({ id, modified }: StoredLog, size: number, bytes: Bytes): Promise<void> {
    const { database, keeper } = this.parts
    const log = await openLog(this.parts, keeper, id, () => true)
    try {
      const ofSize = `select from ${database.schema}.logs where key = $1 and size = $2`
      if ((await database.query(ofSize, [log.key, size], { isRead: true })).length === 0) throw changed(id)
      for await (const { data, last } of chunksOf(bytes, log.syncedSeq)) {
        log.appendEncoded(data, last)
        await log.synced()
      }
      await database.query(`update ${database.schema}.logs set modified = $2 where key = $1`, [log.key, modified])
    } finally {
      await log.close()
    }
  }

  remember(id: string): Promise<boolean> {
    return this.parts.database.transaction(async (query) => {
      await query('select commit_durably()')
      if ((await query('select from logs where id = $1', [id])).length > 0) return false
      await query('insert into removed values ($1) on conflict do nothing', [id])
      return true
    })
  }
}

function changed(id: string): StoreError {
  return new StoreError('replaced', `The log "${id}" changed while it was copied`)
}
