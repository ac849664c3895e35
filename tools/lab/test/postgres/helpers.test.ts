import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { isAlive, scratch } from '@inkfirst/lab'
import { asAdmin, query, scratchDatabase, startPgBouncer, startPostgres, startProxy } from '@inkfirst/lab/postgres'
import pg from 'pg'
import { build } from 'tsup'
import { expect, test } from 'vitest'

const rows = async (url: string) => (await query(url, 'select n from t order by n')).map(({ n }) => n)

test('a scratch database belongs to a role that is no superuser, also through PgBouncer', async () => {
  const url = await scratchDatabase()
  const bouncer = await startPgBouncer(url)
  await query(bouncer.url, 'create table t as select 1 as n')
  expect(await query(url, 'show is_superuser')).toEqual([{ is_superuser: 'off' }])
  expect(await rows(asAdmin(url))).toEqual([1])
})

test('a commit outlasts a crash, and a failover to the standby', async () => {
  const primary = await startPostgres()
  const proxy = await startProxy(primary.url)
  await query(proxy.url, 'create table t as select 1 as n')
  await primary.crash()
  await expect(rows(proxy.url)).rejects.toThrow(/terminated|ECONNRESET/)
  await primary.restart()
  const standby = await primary.standby()
  await query(proxy.url, 'insert into t values (2)')
  await primary.stop()
  await standby.promote()
  proxy.retarget(standby.url)
  await query(proxy.url, 'insert into t values (3)')
  expect(await rows(proxy.url)).toEqual([1, 2, 3])
})

test('a proxy cuts, stalls, and loses the reply to a commit that was made', async () => {
  const url = await scratchDatabase()
  const proxy = await startProxy(url)
  await query(proxy.url, 'create table t (n int)')
  proxy.cut()
  await expect(rows(proxy.url)).rejects.toThrow(/terminated|ECONNRESET/)
  proxy.stall()
  const stalled = query(proxy.url, 'insert into t values (1)')
  expect(await rows(url)).toEqual([])
  proxy.heal()
  await stalled

  const lost = proxy.loseNextCommitReply()
  await expect(query(proxy.url, 'insert into t values ($1)', [2])).rejects.toThrow('terminated')
  await lost

  const client = new pg.Client(proxy.url).on('error', () => {})
  await client.connect()
  proxy.loseReplies()
  const unanswered = client.query('insert into t values (3)').catch((error) => error)
  await expect.poll(() => rows(url)).toEqual([1, 2, 3])
  proxy.heal()
  expect(await unanswered).toBeInstanceOf(Error)
})

test('a server and its folder go when the process that started them is killed', async () => {
  const outDir = scratch()
  const entry = [join(import.meta.dirname, '../../src/postgres/index.ts')]
  await build({
    entry,
    outDir,
    config: false,
    silent: true,
    format: 'cjs',
    noExternal: [/./],
    outExtension: () => ({ js: '.cjs' }),
  })
  const program = `const { startPostgres, query } = require('./index.cjs')
    startPostgres().then(async ({ pid, adminUrl }) => process.send([pid(), await query(adminUrl, 'show data_directory')]))`
  const child = spawn(process.execPath, ['-e', program], {
    cwd: outDir,
    stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
  })
  const [[pid, [{ data_directory: folder }]]] = await once(child, 'message')
  expect([isAlive(pid), existsSync(folder)]).toEqual([true, true])
  child.kill('SIGKILL')
  await expect.poll(() => [isAlive(pid), existsSync(folder)]).toEqual([false, false])
})
