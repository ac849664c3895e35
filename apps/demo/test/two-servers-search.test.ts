import { join } from 'node:path'
import { clearedEnv, dataOf, inkfirst, isAlive, readAddress, scratch, Served } from '@inkfirst/lab'
import { scratchDatabase } from '@inkfirst/lab/postgres'
import { expect, test } from 'vitest'

// The built command, twice on one data folder, with a real Chroma and the real model.

const isOnPostgres = process.env.INKFIRST_TEST_STORE === 'postgres'
const SAID = [
  { text: 'The login page takes ages to load', keyword: 'ages', meaning: 'slow sign-in screen' },
  { text: 'I baked sourdough this morning', keyword: 'sourd', meaning: 'homemade bread' },
]

async function say(served: Served, { text }) {
  const chat = await served.create('demo')
  await served.send(chat, text)
  await served.api(`/chats/${chat}/stop`, {})
  await served.status(chat, 'idle')
  return chat
}

const hits = async (served: Served, q: string) =>
  (await served.api(`/search?${new URLSearchParams({ q }).toString()}`)).hits

async function expectFound(served: Served, { text, keyword, meaning }) {
  for (const query of [keyword, meaning])
    await expect
      .poll(async () => (await hits(served, query))[0]?.snippet, { timeout: 50_000, interval: 200 })
      .toBe(text)
}

test.for(['SIGTERM', 'SIGKILL'])(
  'two servers both search, and one goes on after %s to the other',
  { timeout: 180_000 },
  async (signal) => {
    const env = { ...clearedEnv(scratch()), ...(isOnPostgres && { INKFIRST_POSTGRES_URL: await scratchDatabase() }) }
    const json = async (...args: string[]) => JSON.parse((await inkfirst(env, ...args, '--json')).stdout)
    // The first has the Chroma, and feeds both mirrors.
    const first = await Served.start(env, [])
    await expect.poll(async () => (await first.api('/mirrors')).mirrors.chroma.caughtUp, { timeout: 50_000 }).toBe(true)
    const second = await Served.start(env, [])
    const chat = await say(second, SAID[0])
    for (const served of [first, second]) await expectFound(served, SAID[0])
    expect(await json('search', SAID[0].meaning)).toMatchObject({ hits: [{ chat }] })

    await first.kill(signal)
    await say(second, SAID[1])
    for (const said of SAID) await expectFound(second, said)
    const mirrors = [isOnPostgres ? 'postgres' : 'sqlite', 'chroma']
    expect(await json('rebuild')).toEqual({
      mirrors: Object.fromEntries(mirrors.map((name) => [name, { chats: 0, caughtUp: true }])),
    })
    expect(await json('verify')).toMatchObject({ ok: true, checked: ['journal', ...mirrors] })
    const later = await say(second, { text: 'Where did the giraffe go?' })
    await expect.poll(() => hits(second, 'giraffe')).toMatchObject([{ chat: later }])

    const { pid } = await readAddress(join(dataOf(env), 'chroma'))
    await second.kill('SIGTERM')
    expect([isAlive(pid), first.output + second.output]).toEqual([false, expect.not.stringContaining('Mirror "')])
  },
)
