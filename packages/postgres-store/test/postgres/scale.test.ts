import { asAdmin, scratchDatabase } from '@inkfirst/lab/postgres'
import pg from 'pg'
import { expect, it } from 'vitest'
import { postgresStore } from '../../src/index.ts'
import { backward, delta, forward, note, open, write } from './stores.ts'

const GROW = `
  insert into inkfirst.logs (key, id, head, size, modified, structural_seq, format)
    select -n, 'log ' || n, 1, 0, 0, 1, 1 from generate_series(1, 50000) n;
  insert into inkfirst.chunks select -n, 1, 0, 1, '' from generate_series(1, 50000) n;
  insert into inkfirst.last_commits select -n, '3', 'log ' || n from generate_series(1, 50000) n;
  insert into inkfirst.outcomes select n, inkfirst.now_ms(), 'log ' || n, '{}' from generate_series(1, 50000) n;
  insert into inkfirst.removed select 'removed ' || n from generate_series(1, 50000) n`
const BLOCKS = `select sum(heap_blks_hit + heap_blks_read + coalesce(idx_blks_hit + idx_blks_read, 0))::int as blocks from pg_statio_user_tables`
const NO_AUTOVACUUM = ['logs', 'chunks', 'last_commits', 'outcomes', 'removed'].map(
  (table) => `alter table inkfirst.${table} set (autovacuum_enabled = off)`,
)

// One session, which makes its plans while the tables are small, and keeps them.
it.each(['never analyzed', 'analyzed when small'])(
  'reads few blocks among many logs, in tables that were %s',
  async (when) => {
    const pool = new pg.Pool({ connectionString: asAdmin(await scratchDatabase()), max: 1 })
    const store = postgresStore({ pool })
    const blocks = async () =>
      (await pool.query('select pg_stat_force_next_flush()').then(() => pool.query(BLOCKS))).rows[0].blocks
    async function costs(id: string) {
      const { next: since } = await store.changes()
      let log
      const steps = {
        create: () => store.create(id, [note(1)], { unlessRemoved: true }),
        open: async () => (log = await open(store, id)),
        commit: () => write(log, delta(2)),
        read: () => Promise.all([forward(log, 1), backward(log), store.hasWriter(id)]),
        changes: () => store.changes(since),
        close: () => log.close(),
        sweep: () => store.recover(),
        fold: () => pool.query('select inkfirst.fold_commits(inkfirst.now_ms())'),
        remove: () => store.remove(id),
      }
      const found = []
      for (const [name, step] of Object.entries(steps)) {
        const before = await blocks()
        await step()
        found.push({ name, blocks: (await blocks()) - before })
      }
      return found
    }
    await store.create('first', [])
    await pool.query(NO_AUTOVACUUM.join(';'))
    if (when !== 'never analyzed') await pool.query('vacuum analyze')
    await costs('among few')
    await pool.query(GROW)
    const amongMany = await costs('among many')
    await store.close()
    await pool.end()
    expect(amongMany.filter((cost) => cost.blocks === 0 || cost.blocks > 100)).toEqual([])
  },
)
