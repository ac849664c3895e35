import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { generatorAgent } from '@inkfirst/core'
import { clearedEnv, linesOf, Puppet, scratch, TestChat } from '@inkfirst/lab'
import { expect, onTestFinished, test, vi } from 'vitest'

const HEAD = `
  import { generatorAgent } from '@inkfirst/core'
  import { sharedHost } from '@inkfirst/host/next'
  import { jsonlStore } from '@inkfirst/jsonl-store'
  const saying = (text) => ({ agent: generatorAgent('Agent', async function* () { yield text }) })
  const open = () => {
    console.log('opened')
    return { store: jsonlStore(process.env.HOME), feed: { changed: async () => {}, close: async () => console.log('feed closed') } }
  }
  const send = (host, id) => host.send('chat', { id, text: 'Hi' }, { create: { agent: 'agent' } })
`

/** Runs a script on the built packages, in a process of its own, since a shared host takes over the process's signals. */
function start(script: string, env = {}) {
  const home = scratch()
  const child = spawn(process.execPath, ['--input-type=module', '--eval', HEAD + script], {
    cwd: join(import.meta.dirname, '../../../examples'),
    env: { ...clearedEnv(home), ...env },
    stdio: ['pipe', 'pipe', 'inherit'],
  })
  onTestFinished(() => void child.kill('SIGKILL'))
  const printed = []
  createInterface(child.stdout).on('line', (line) => printed.push(line))
  return { home, child, printed, ended: once(child, 'close').then(([code]) => code) }
}

test.for([
  { NODE_ENV: 'development', reply: 'edited' },
  { NODE_ENV: 'production', reply: 'first' },
])('in $NODE_ENV, two copies of the module share one host, which says "$reply"', async ({ NODE_ENV, reply }) => {
  const script = `
    const { host } = sharedHost('chats', { agents: saying('first'), open })
    await send(host, 'one')
    await host.settled('chat')
    const copy = await import(import.meta.resolve('@inkfirst/host/next') + '?copy')
    console.log(copy.sharedHost('chats', { agents: saying('edited'), open }).host === host)
    await send(host, 'two')
    console.log((await host.settled('chat')).items.at(-1).text)
    await host.close()`
  const { printed, ended } = start(script, { NODE_ENV })
  expect([await ended, printed]).toEqual([0, ['opened', 'true', reply]])
})

test('in `next build` it opens nothing, and a call says what to do', async () => {
  const script = `
    const { host, feed: { changed } } = await sharedHost('chats', { agents: saying('first'), open })
    try { await host.list() } catch (error) { console.log(error.message) }`
  const { home, printed, ended } = start(script, { NEXT_PHASE: 'phase-production-build' })
  expect([await ended, printed, readdirSync(home)]).toEqual([0, [expect.stringContaining('connection()')], []])
})

test('in `next build` a plain host takes over no turn', async () => {
  const endless = async function* ({ signal }) {
    yield 'Half'
    await once(signal, 'abort')
  }
  const agent = generatorAgent('Endless', endless, { continues: 'handover' })
  const chat = await TestChat.create(scratch(), { agents: { agent } })
  await chat.send('Hi')
  await chat.shows('text: Half (open)')
  vi.stubEnv('NEXT_PHASE', 'phase-production-build')
  onTestFinished(() => void vi.unstubAllEnvs())
  const builder = Object.assign(new Puppet(), { continues: 'handover' })
  const building = new TestChat(chat.home, { agents: { agent: builder } })
  await chat.host.drain({ deadlineMs: 0 })
  await expect(building.send('More')).rejects.toMatchObject({ code: 'unavailable' })
  expect(builder.sessions).toEqual([])
})

const MID_REPLY = `
  const agent = generatorAgent('Agent', async function* ({ signal }) {
    yield 'Half'
    console.log('running')
    await new Promise((resolve) => { process.stdin.once('data', resolve); signal.onabort = resolve })
  }, { continues: 'handover' })
  const { host } = sharedHost('chats', { agents: { agent }, open, drainMs: Number(process.env.DRAIN_MS) })
  void (async () => { for await (const _ of host.events()); console.log('streams ended') })()
  await send(host, 'one')`
const AS_NEXT = `for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => process.exit(7))`

async function signalled(script: string, signal: string, DRAIN_MS: number) {
  const server = start(script, { DRAIN_MS })
  await expect.poll(() => server.printed).toContain('running')
  server.child.kill(signal)
  return { ...server, lines: () => linesOf(join(server.home, 'chat.jsonl')) }
}

test("at SIGTERM a running turn finishes before the server's own listener exits", async () => {
  const { child, printed, ended, lines } = await signalled(AS_NEXT + MID_REPLY, 'SIGTERM', 600_000)
  child.stdin.write('go on')
  expect([await ended, printed.slice(-2)]).toEqual([7, ['streams ended', 'feed closed']])
  expect(lines().at(-1)).toMatchObject({ type: 'turn_end', outcome: 'done' })
})

test('at the deadline the turn is handed over, and with no other listener the process exits', async () => {
  const { ended, lines } = await signalled(MID_REPLY, 'SIGTERM', 0)
  expect([await ended, lines().at(-1).type]).toEqual([143, 'handover'])
})

test('at SIGINT it waits for no turn', async () => {
  const { ended, lines } = await signalled(AS_NEXT + MID_REPLY, 'SIGINT', 600_000)
  expect(await ended).toBe(7)
  expect(lines().at(-1)).toMatchObject({ type: 'turn_end', outcome: 'interrupted' })
})
