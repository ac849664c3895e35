import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { deferred, inOrder } from '@inkfirst/lab'
import Database from 'libsql'
import { expect, test } from 'vitest'
import { Connection } from '../src/agent/connection.ts'
import { codexChat, codexWorld, patch, rolloutsIn, run, say, threadsOf } from './world.ts'

const WORD = 'zebra4711'
const LARGE = ['logs_2.sqlite', 'thread_history_1.sqlite']

const holders = (env, word = WORD) =>
  readdirSync(env.CODEX_HOME).filter(
    (name) => name.includes('.sqlite') && readFileSync(join(env.CODEX_HOME, name)).includes(word),
  )

/** Gives each of the large databases 20 MB of free pages, which a rebuild would drop. */
function enlarge(env): () => number[] {
  const files = LARGE.map((name) => join(env.CODEX_HOME, name))
  for (const file of files) {
    const database = new Database(file)
    database.exec(
      'CREATE TABLE filler AS SELECT zeroblob(20000000); DROP TABLE filler; PRAGMA wal_checkpoint(TRUNCATE)',
    )
    database.close()
  }
  return () => files.map((file) => Math.floor(statSync(file).size / 20_000_000))
}

/** A thread as the released version started it, whose turns Codex copies into its database. */
async function copiedThread({ env, home }, text: string, isForked = false): Promise<string> {
  const ended = deferred()
  const codex = new Connection({ env }, home, ({ method }) => method === 'turn/completed' && ended.resolve())
  await codex.initialize()
  const { thread } = await codex.request('thread/start', {})
  await codex.request('turn/start', { threadId: thread.id, input: [{ type: 'text', text }] })
  await ended.promise
  if (isForked) await codex.request('thread/fork', { threadId: thread.id })
  codex.program.kill()
  await codex.ended
  return thread.id
}

test("a chat's text stays out of Codex's large databases, so deleting it does not rebuild them", async () => {
  const script = inOrder([say(WORD), run(`echo ${WORD}`), patch(`*** Add File: a\n+${WORD}`)], [say(WORD)])
  const world = await codexChat()
  const { chat, env, model } = world
  await copiedThread(world, 'of a person')
  const sizes = enlarge(env)
  model.script = script
  await chat.turn(WORD)
  await expect.poll(() => holders(env, threadsOf(chat)[0]).join()).toContain('logs_2')
  expect(holders(env).filter((name) => !name.startsWith('state_'))).toEqual([])
  await chat.host.remove(chat.id)
  expect([holders(env), sizes()]).toEqual([[], [1, 1]])
})

test('a thread whose turns were copied into a large database is erased from that too', async () => {
  const world = await codexWorld()
  const id = await copiedThread(world, WORD)
  enlarge(world.env)
  expect(holders(world.env).join()).toContain('thread_history')
  await world.agent.forget!([id])
  expect(holders(world.env)).toEqual([])
})

test("such a thread is kept if a person's fork reads its file", async () => {
  const world = await codexWorld()
  const id = await copiedThread(world, WORD, true)
  const files = rolloutsIn(world.env)
  await world.agent.forget!([id])
  expect(files.map(existsSync)).toEqual([true, true])
})

test('a damaged database does not keep a chat from being deleted', async () => {
  const { chat, env } = await codexChat()
  await chat.turn(WORD)
  writeFileSync(join(env.CODEX_HOME!, 'old_1.sqlite'), 'Not a database'.repeat(100))
  await chat.host.remove(chat.id)
  expect(holders(env)).toEqual([])
})
