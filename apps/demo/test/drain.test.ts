import { clearedEnv, inkfirst, outline, scratch, Served, sseEvents } from '@inkfirst/lab'
import { scratchDatabase } from '@inkfirst/lab/postgres'
import { expect, test } from 'vitest'

const numbers = (count: number) => Array.from({ length: count }, (_, n) => `${n + 1} `).join('')
const replyOf = ({ items }) => items.flatMap(({ kind, text }) => (kind === 'text' ? text : [])).join('')

/** A server in the middle of a reply, on the store of this test run. */
async function replying(message: string, ...flags: string[]) {
  const env = clearedEnv(scratch())
  if (process.env.INKFIRST_TEST_STORE === 'postgres') env.INKFIRST_POSTGRES_URL = await scratchDatabase()
  const served = await Served.start(env, ['--no-semantic', ...flags])
  const chat = await served.create('demo')
  await served.send(chat, message)
  await expect.poll(async () => replyOf(await served.read(chat))).toMatch(/^1 /)
  return { env, served, chat }
}

const isRefusing = (served) =>
  fetch(served.url).then(
    () => false,
    (error) => error.cause?.code === 'ECONNREFUSED',
  )

test('after SIGTERM it takes no connection, streams the reply to its end, and exits', async () => {
  const { served, chat } = await replying('/count 60 50', '--drain-ms', '600000')
  const stream = await served.request(`/chats/${chat}/events`)
  const exited = served.kill('SIGTERM')
  await expect.poll(() => isRefusing(served)).toBe(true)
  const entries = []
  for await (const { data } of sseEvents(stream)) if (Array.isArray(data)) entries.push(...data)
  expect(entries.at(-1)).toMatchObject({ type: 'turn_end', outcome: 'done' })
  await exited
  expect(served.exitCode).toBe(0)
})

test('at the deadline a second server on the same data continues the reply, with each word once', async () => {
  const { env, served, chat } = await replying('/count 300 20', '--drain-ms', '0')
  const second = await Served.start(env)
  await served.kill('SIGTERM')
  expect(replyOf(await second.status(chat, 'idle'))).toBe(numbers(300))
  expect(served.exitCode).toBe(0)
})

test('a command leaves a turn that was handed over to the next server', async () => {
  const { env, served, chat } = await replying('/count 200 20', '--drain-ms', '0')
  await served.kill('SIGTERM')
  const exported = async () => JSON.parse((await inkfirst(env, 'export', chat, '--format', 'json')).stdout)
  const before = await exported()
  expect((await inkfirst(env, 'list')).stdout).toContain(chat)
  expect([before.state.turnOpen, (await exported()).cursor]).toEqual([true, before.cursor])
  await served.start()
  expect(replyOf(await served.status(chat, 'idle'))).toBe(numbers(200))
})

test('a second signal ends the drain at once, and still hands the reply over', async () => {
  const { served, chat } = await replying('/count 1000000 20', '--drain-ms', '600000')
  const exited = served.kill('SIGTERM')
  await expect.poll(() => isRefusing(served)).toBe(true)
  await Promise.all([exited, served.kill('SIGTERM')])
  expect(served.exitCode).toBe(0)
  await served.start()
  await expect
    .poll(async () => (await served.read(chat)).items.map(({ status }) => status))
    .toEqual(['done', 'done', 'open'])
})

test("a killed server's turn is closed by the other", async () => {
  const { env, served, chat } = await replying('/count 1000000 20', '--lease-ms', '3000')
  const second = await Served.start(env, ['--no-semantic', '--lease-ms', '3000'])
  await served.kill()
  expect(outline(await second.status(chat, 'idle')).at(-1)).toBe('notice: interrupted')
})
