import { cpSync } from 'node:fs'
import { scratch, TestChat } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { App, END, expectLines, lines, modelAgent, puppetTurn } from './setup.ts'

const numbers = (from, to) => Array.from({ length: to - from }, (_, index) => `${from + index} `)
const deltas = (from, to) => numbers(from, to).map((text) => ({ type: 'delta', text }))
const counted = (to) => `assistant: ${numbers(0, to).join('')}`

test('a reload at delta 50 of 100 shows each once', async () => {
  const { app, chat, emit } = await puppetTurn()
  emit(...deltas(0, 50))
  await expectLines(chat, 'user: go', counted(50))
  chat.disconnect()
  const reloaded = app.tab()
  const resumed = reloaded.resumeStream()
  await expect.poll(() => reloaded.status).toBe('streaming')
  emit(...deltas(50, 100), END)
  await resumed
  expect(lines(reloaded)).toEqual(['user: go', counted(100)])
  expect([chat.status, ...lines(chat)]).toEqual(['ready', 'user: go', counted(50)])
})

test('a reply of more items than a page holds is resumed whole', async () => {
  const { app, emit } = await puppetTurn()
  emit({ type: 'delta', key: 'first', text: 'a' }, ...numbers(0, 70).map((text) => ({ type: 'text', text })))
  const reloaded = app.tab()
  const resumed = reloaded.resumeStream()
  await expect.poll(() => reloaded.status).toBe('streaming')
  emit({ type: 'delta', key: 'first', text: 'b' }, END)
  await resumed
  expect(lines(reloaded)).toEqual(['user: go', `assistant: ${['ab', ...numbers(0, 70)].join('|')}`])
})

test('a connection that breaks after every frame loses and repeats nothing', async () => {
  const { app, emit } = await puppetTurn()
  let connections = 0
  app.network = async (request) => {
    const response = await app.route(request)
    if (!request.url.includes('reply=')) return response
    connections++
    let frames = 0
    const cut = new TransformStream({
      transform(chunk, stream) {
        const text = new TextDecoder().decode(chunk)
        if (text.startsWith('data') && ++frames > 1 && !text.includes('"end"')) stream.error(new TypeError('broken'))
        else for (const byte of chunk) stream.enqueue(Uint8Array.of(byte))
      },
    })
    return new Response(response.body.pipeThrough(cut))
  }
  const chat = app.tab()
  const done = chat.resumeStream()
  for (let count = 1; count <= 8; count++) {
    emit(...deltas(count - 1, count))
    await expectLines(chat, 'user: go', counted(count))
  }
  emit({ type: 'delta', text: '\ud83d' }, { type: 'delta', text: '\ude00\u2028' }, END)
  await done
  expect([chat.status, ...lines(chat)]).toEqual(['ready', 'user: go', `${counted(8)}😀\u2028`])
  expect(connections).toBeGreaterThan(7)
})

test('after a crash of the host, an open tab gets the rest of what was written, and can go on', async () => {
  const { app, puppet, emit } = await puppetTurn()
  const crash = new AbortController()
  app.network = (request) => app.route(new Request(request, { signal: crash.signal }))
  const chat = app.tab()
  const done = chat.resumeStream()
  emit(...deltas(0, 50))
  await expect.poll(() => [chat.status, ...lines(chat)]).toEqual(['streaming', 'user: go', counted(50)])

  // The next host gets the file as it is in mid-turn, and is down at first.
  crash.abort()
  emit(...deltas(50, 60))
  const home = scratch()
  cpSync(app.journal.file, app.journal.file.replace(app.journal.home, home))
  app.journal = new TestChat(home, { agents: app.agents })
  let tries = 0
  app.network = async (request) => (++tries < 3 ? new Response('', { status: 502 }) : app.route(request))
  await done
  expect([chat.status, ...lines(chat)]).toEqual(['error', 'user: go', `${counted(60)}|[interrupted]`])

  const next = chat.sendMessage({ text: 'next' })
  await expect.poll(() => puppet.sent).toEqual(['go', 'next'])
  puppet.session.reply('two')
  await next
  expect([chat.status, lines(chat).at(-1)]).toEqual(['ready', 'assistant: two'])
})

test('a host that closes in mid-turn leaves the text, marked as interrupted', async () => {
  const { app, chat, emit, done } = await puppetTurn()
  emit(...deltas(0, 5))
  await app.journal.restart()
  await done
  await expectLines(chat, 'user: go', `${counted(5)}|[interrupted]`)
})

test('a send, a regeneration and an edit each run once when the reply is lost and the host restarts', async () => {
  const { agent, server } = await modelAgent([])
  const app = new App(agent)
  let posts = 0
  const codes = []
  app.network = async (request) => {
    if (request.method === 'GET' || ++posts % 2 === 0) return app.route(request)
    const twice = await Promise.all([app.route(request.clone()), app.route(request)])
    codes.push(...twice.map(({ status }) => status))
    await app.journal.status('idle')
    await app.journal.restart()
    throw new TypeError('fetch failed')
  }
  const statuses = []
  const chat = app.tab({ onFinish: () => statuses.push(chat.status) })
  await chat.sendMessage({ text: 'a' })
  await chat.regenerate()
  await chat.sendMessage({ text: 'b', messageId: chat.messages[0].id })
  expect([posts, ...statuses]).toEqual([6, 'ready', 'ready', 'ready'])
  expect(codes).toEqual(Array(6).fill(200))
  expect(server.requests.map(({ said }) => said.map(({ text }) => text))).toEqual([['a'], ['a'], ['b']])
  expect(await app.journal.outline()).toEqual(['user: b', 'text: ok'])
})

test('a message that never arrived is marked, and regenerating sends it', async () => {
  const app = new App((await modelAgent([])).agent)
  const chat = app.tab({ retries: 1 })
  await chat.sendMessage({ text: 'a' })
  app.network = (request) => (request.method === 'POST' ? Promise.reject(new TypeError('down')) : app.route(request))
  await chat.sendMessage({ text: 'b' })
  expect(chat.error).toMatchObject({ code: 'unreachable' })
  await chat.resumeStream()
  expect(chat.lastMessage.metadata).toEqual({ delivery: 'failed' })
  app.network = app.route
  await chat.regenerate()
  await expectLines(chat, 'user: a', 'assistant: ok', 'user: b', 'assistant: ok')
})

test('a send before the first load has both the history and the new message', async () => {
  const app = new App((await modelAgent([[{ text: ['one'] }], [{ text: ['half'] }, 'hang']])).agent)
  await app.tab().sendMessage({ text: 'a' })
  const chat = app.tab()
  void chat.resumeStream()
  void chat.sendMessage({ text: 'b' })
  await expectLines(chat, 'user: a', 'assistant: one', 'user: b', 'assistant: half')
  await expect.poll(() => chat.status).toBe('streaming')
})
