import { inspect } from 'node:util'
import { generatorAgent } from '@inkfirst/core'
import { outline } from '@inkfirst/lab'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { cluster, continuing, ID } from './cluster.ts'
import { approval, call, delta, done, result } from './setup.ts'

const KEY = 'sk-ant-q7Zx41LmP0vB9tYc3KdW8sHn'
const BODY = { model: 'model-of-ann', apiKey: KEY }
const KEPT = { model: 'model-of-ann', apiKey: '[secret: apiKey]' }
const CREATE = { create: { agent: 'agent', metadata: { owner: 'ann' } } }
const WHOLE = {
  chat: { id: ID, metadata: { owner: 'ann' } },
  message: { id: 'go', metadata: { tab: 1 } },
  body: BODY,
  lost: [],
}
const WITHOUT_KEY = { ...WHOLE, body: KEPT, lost: ['apiKey'] }

const request = ({ agent }) => agent.session.context.request()
const send = ({ host }, id, more = {}) => host.send(ID, { id, text: id, ...more }, CREATE)
const got = ({ agent }, text) => expect.poll(() => agent.sent.at(-1)).toBe(text)

async function begin(server, ...events) {
  await send(server, 'go', { body: BODY, metadata: { tab: 1 } })
  await got(server, 'go')
  server.agent.session.accept()
  server.agent.session.emit(...events)
  await server.read()
}

/** Two hosts that know of each other. */
async function pair(options = {}, agent?) {
  const hosts = cluster(agent)
  const a = hosts.start(options)
  await a.host.create({ id: ID, ...CREATE.create })
  const b = hosts.start(options)
  await b.host.list()
  return { ...hosts, a, b }
}

describe('a turn gets its own request', () => {
  test('also after waiting, being edited and being moved, and none of the turn before it', async () => {
    const a = cluster().start()
    await begin(a)
    expect(request(a)).toEqual(WHOLE)
    await send(a, 'plain')
    await send(a, 'other', { body: { password: 'hunter2' }, metadata: { tab: 2 } })
    await a.host.editWaiting(ID, 'other', { text: 'edited', index: 0 })
    expect(request(a)).toEqual(WHOLE)
    a.agent.session.emit(done)
    await got(a, 'edited')
    expect(request(a)).toEqual({
      ...WHOLE,
      message: { id: 'other', metadata: { tab: 2 } },
      body: { password: 'hunter2' },
    })
    a.agent.session.reply('ok')
    await got(a, 'plain')
    expect(request(a)).toEqual({ ...WHOLE, message: { id: 'plain', metadata: {} }, body: {} })
  })

  test("and a goal's turn gets no earlier message's", async () => {
    const a = cluster().start()
    await begin(a, done)
    await a.host.setGoal(ID, 'Finish')
    expect(request(a)).toEqual({ ...WHOLE, message: { metadata: {} }, body: {} })
  })

  test("as a copy, so that the agent can't change whose chat it is", async () => {
    const a = cluster().start()
    await begin(a)
    request(a).chat.metadata.owner = 'bob'
    expect((await a.read()).state.settings.metadata).toEqual({ owner: 'ann' })
  })

  test('through another host that then dies, and no request between the hosts shows the key', async () => {
    const { a, b, lines } = await pair()
    const carried = []
    for (const { channel } of [a, b])
      channel.ask = async (deliver, asked) => {
        const reply = await deliver()
        carried.push(asked, reply)
        return reply
      }
    await a.begin('first')
    await send(b, 'go', { body: BODY, metadata: { tab: 1 } })
    await b.die()
    a.agent.session.emit(done)
    await got(a, 'go')
    expect(request(a)).toEqual(WHOLE)
    expect(JSON.stringify(carried)).toContain('model-of-ann')
    expect(JSON.stringify([carried, await lines()])).not.toContain(KEY)
  })

  test('when a drain hands it and a waiting message over', async () => {
    const { a, b } = await pair()
    await begin(a, delta('a'))
    await send(b, 'next', { body: { token: 'second-token' } })
    await a.host.drain({ deadlineMs: 0 })
    await a.host.close()
    const session = await b.continued()
    expect(request(b)).toEqual(WHOLE)
    session.emit(done)
    await got(b, 'next')
    expect(request(b).body).toEqual({ token: 'second-token' })
  })

  test.each([
    [
      'has given the chat up',
      ({ host }) => expect.poll(async () => (await host.list({ open: true })).chats).toEqual([]),
      WHOLE,
    ],
    ['has drained and closed', ({ host }) => host.drain().then(() => host.close()), WHOLE],
    ['has died', (server) => server.die(), WITHOUT_KEY],
  ])('after a durable approval whose host %s', async (_, leave, expected) => {
    const { a, b } = await pair({ idleMs: 300 })
    await begin(a, call('pay'), { ...approval('pay'), durable: true })
    await leave(a)
    await b.host.answer(ID, (await b.read()).items.at(-1).id, { decision: 'allow' })
    await b.continued()
    expect(request(b)).toEqual(expected)
  })
})

describe('a credential that no host holds reads as its mask', () => {
  test("in a turn that is continued after a crash, though another message's key is at hand", async () => {
    const { start } = cluster()
    const a = start()
    await begin(a, delta('a'))
    await a.die()
    const b = start()
    await b.host.send('other', { id: 'go', text: 'go', body: { apiKey: 'key-of-bob' } }, CREATE)
    await got(b, 'go')
    await b.host.continue(ID)
    await b.continued()
    expect(request(b)).toEqual(WITHOUT_KEY)
  })

  test('in a message that waited, as does a field that the app does not keep', async () => {
    const { start, lines } = cluster()
    const a = start({ keepBody: ['model'] })
    await send(a, 'first', { body: { model: 'small', draft: 'private words' } })
    await got(a, 'first')
    expect(request(a).body).toEqual({ model: 'small', draft: 'private words' })
    await send(a, 'go', { body: { ...BODY, draft: 'private words' } })
    await a.host.close()
    const b = start()
    await b.host.resumeQueue(ID)
    await got(b, 'go')
    expect(request(b)).toMatchObject({ body: { ...KEPT, draft: '[secret: draft]' }, lost: ['apiKey', 'draft'] })
    expect(JSON.stringify(await lines())).not.toContain('private words')
  })

  test('in a message that takes the body of an earlier one', async () => {
    const a = cluster().start()
    await begin(a)
    await send(a, 'again', { bodyFrom: 'go' })
    a.agent.session.emit(done)
    await got(a, 'again')
    expect(request(a)).toMatchObject({ body: KEPT, lost: ['apiKey'] })
  })
})

test('a host forgets a credential when its turn ends or its message is withdrawn', async () => {
  const { a } = await pair()
  const handedOver = []
  a.channel.ask = (deliver, { type, body }) => {
    if (type === 'takeBodies') handedOver.push(...body.tickets)
    return deliver()
  }
  await a.host.send('other', { id: 'unfinished', text: 'unfinished', body: BODY }, CREATE)
  await got(a, 'unfinished')
  await begin(a)
  await send(a, 'waiting', { body: BODY })
  await a.host.withdraw(ID, 'waiting')
  a.agent.session.emit(done)
  await a.host.settled(ID)
  await a.host.drain({ deadlineMs: 0 })
  expect(handedOver).toHaveLength(1)
})

test('no reader gets the body, and no checkpoint or fork has it', async () => {
  const { start, lines } = cluster()
  const a = start()
  await a.host.create({ id: ID, agent: 'agent' })
  const updates = []
  const following = await a.host.follow(ID)
  void (async () => {
    for await (const update of following) updates.push(update)
  })()
  await begin(a, call('look'), result('look', 'x'.repeat(100_000)))
  await send(a, 'next', { body: BODY })
  const waiting = [await a.read(), await a.host.waiting(ID, 'next')]
  a.agent.session.emit(done)
  await got(a, 'next')
  const chat = await a.host.export(ID)
  const shown = [waiting, updates, chat.snapshot, await chat.history(), await a.host.lines(ID, 1000)]
  for await (const item of chat.items()) shown.push(item)
  const caughtUp = await a.host.follow(ID, { after: updates[0].snapshot.cursor, live: false })
  for await (const update of caughtUp) shown.push(update)
  expect(JSON.stringify(shown)).not.toContain('model-of-ann')

  const journal = await lines()
  expect(journal.some(({ type }) => type === 'segment_sealed')).toBe(true)
  const holders = journal.filter((line) => JSON.stringify(line).includes('model-of-ann'))
  expect(holders).toMatchObject(Array(2).fill({ type: 'request', body: KEPT }))
  await a.host.fork(ID, { id: 'fork' })
  expect(JSON.stringify(await lines('fork'))).not.toMatch(/model-of-ann|"request"/)
})

describe('a credential that the agent repeats is masked', () => {
  test('in deltas, tools, hints and its exit, also in a later turn', async () => {
    const { start, lines } = cluster()
    const a = start()
    await begin(
      a,
      delta(`It is ${KEY.slice(0, 9)}`),
      delta(`${KEY.slice(9)}.`),
      { type: 'text', text: `It is ${KEY}.` },
      done,
    )
    await a.begin('later', { ...call('fetch'), input: { key: KEY } }, result('fetch', `Bad key ${KEY}`))
    const seen = await a.follow()
    a.agent.session.context.sink.hint({ text: `Trying ${KEY}` })
    await expect.poll(() => seen.hints).toEqual(['Trying [secret: apiKey]'])
    a.agent.session.exit.reject(new Error(`401 for ${KEY}`))
    const { items } = await a.host.settled(ID)
    expect(items.map(({ text }) => text)).toEqual([
      'go',
      'It is [secret: apiKey].',
      'later',
      'Bad key [secret: apiKey]',
      '401 for [secret: apiKey]',
    ])
    expect(JSON.stringify(await lines())).not.toContain(KEY.slice(7))
  })

  test("in a generator's error, in the chat and in the log", async () => {
    const logged = vi.spyOn(console, 'error').mockImplementation(() => {})
    onTestFinished(() => logged.mockRestore())
    const agent = generatorAgent('Failing', async function* ({ body, logError }) {
      yield 'Trying'
      logError(new Error('Failed', { cause: { sent: body } }))
      throw new Error(`Refused ${String(body.apiKey)}`)
    })
    const a = cluster(() => agent).start()
    await send(a, 'go', { body: { apiKey: 'weak-key-1' } })
    expect((await a.host.settled(ID)).items.at(-1).text).toBe('Refused [secret: apiKey]')
    expect(inspect(logged.mock.calls, { depth: 9 })).toContain("apiKey: '[secret: apiKey]'")
  })
})

test.each([
  ['too long', { text: 'x'.repeat(65_536), apiKey: KEY }, 'too_large', /65,536 characters/],
  ['no object', [KEY], 'invalid_input', /body/],
  [
    'full of keys',
    { all: Array.from({ length: 400 }, (_, index) => `sk-${index}${KEY.slice(7)}`) },
    'too_large',
    /too many credentials/,
  ],
])('a body that is %s is refused in words that do not quote it, and leaves no chat', async (_, body, code, words) => {
  const a = cluster().start()
  const error = await send(a, 'go', { body }).catch((thrown) => thrown)
  expect(error).toMatchObject({ code, message: expect.stringMatching(words) })
  expect(inspect(error, { depth: 9 })).not.toContain(KEY)
  expect((await a.host.list()).chats).toEqual([])
})

describe('a message with `dismiss`', () => {
  const DISMISS = { dismiss: true }

  test('denies the prompt of a live session, which is heard no more, and runs in a new one', async () => {
    const { a, b } = await pair()
    await a.begin('go', call('slow'), call('pay'), approval('pay'))
    const { session } = a.agent
    session.onInterrupt = async () => session.emit(delta('late'), result('pay'), done)
    await send(b, 'instead', DISMISS)
    await got(a, 'instead')
    const { items } = await a.read()
    expect(outline({ items })).toEqual([
      'user: go',
      'tool: slow (interrupted)',
      'tool: pay (error)',
      'prompt: pay',
      'user: instead (open)',
    ])
    expect([items[3].answer.decision, session.isKilled, session.answers]).toEqual(['deny', true, []])
    expect(JSON.stringify(await a.agent.session.context.history())).toContain('was not approved, and did not run')
  })

  test('ends a parked turn whose host is gone, and a call that was allowed does not run', async () => {
    const { a, b } = await pair({}, () => continuing('always'))
    const asks = ['one', 'two'].map((key) => ({ ...approval(key), durable: true }))
    await a.begin('go', call('one'), call('two'), ...asks)
    await a.host.answer(ID, (await a.read()).items.at(-1).id, { decision: 'allow' })
    await a.die()
    await send(b, 'instead', DISMISS)
    await got(b, 'instead')
    const tools = (await b.read()).items.filter(({ kind }) => kind === 'tool')
    expect(tools.map(({ text }) => text)).toEqual(Array(2).fill(expect.stringContaining('did not run')))
    expect(b.agent.sessions.map(({ continuation }) => continuation)).toEqual([undefined])
  })

  test('only waits if nothing is asked, and neither its retry nor a refused one closes a prompt', async () => {
    const a = cluster().start()
    await a.begin('go')
    await send(a, 'next', DISMISS)
    a.agent.session.emit(approval('pay'))
    await send(a, 'next', DISMISS)
    await send(a, 'plain')
    await expect(send(a, 'next', { ...DISMISS, text: 'other' })).rejects.toMatchObject({ code: 'conflict' })
    expect(await a.read()).toMatchObject({ status: 'waiting', queue: [{ id: 'next' }, { id: 'plain' }] })
  })
})
