import { readFileSync } from 'node:fs'
import { generatorAgent } from '@inkfirst/core'
import { createHost } from '@inkfirst/host'
import { StoreError } from '@inkfirst/jsonl-store'
import { fillDiskAt, overwriteJournal, Puppet, scratch, storeAt, storedIds, TestChat } from '@inkfirst/lab'
import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { puppetChat } from './setup.ts'

async function owned(options = {}) {
  const setup = await puppetChat(options)
  const { chat } = setup
  await chat.host.update(chat.id, { metadata: { owner: 'a' } })
  return { ...setup, id: chat.id, as: (owner, limits?) => chat.host.within({ owner }, limits) }
}

const codeOf = (call) =>
  call.then(
    () => 'ok',
    (error) => error.code,
  )

test.each(['open', 'closed'])("the old owner's call can't undo a transfer of a chat that is %s", async (how) => {
  const { chat, id, as } = await owned()
  if (how === 'closed') await chat.restart()
  const calls = [chat.host.update(id, { metadata: { owner: 'b' } }), as('a').update(id, { metadata: { pinned: true } })]
  expect(await Promise.all(calls.map(codeOf))).toEqual(['ok', 'not_found'])
  expect((await chat.host.summary(id)).metadata).toEqual({ owner: 'b' })
})

test('two users who create, use and delete the same id never reach each other', async () => {
  const echo = generatorAgent('Echo', async function* () {
    yield 'ok'
  })
  const { host } = new TestChat(scratch(), { agents: { echo } })
  const seen = new Set()
  const checkItems = (owner, items) => {
    for (const { text } of items.filter(({ kind }) => kind === 'user')) seen.add(`${owner} read ${text}`)
  }
  let sends = 0
  const calls = {
    create: (own) => own.create({ id: 'same', agent: 'echo' }),
    remove: (own) => own.remove('same'),
    send: (own, owner) => own.send('same', { id: `m${++sends}`, text: owner }),
    read: async (own, owner) => checkItems(owner, (await own.read('same')).items),
    fork: async (own, owner) => checkItems(owner, (await own.read((await own.fork('same')).id)).items),
    follow: async (own, owner) => {
      for await (const { snapshot } of await own.follow('same', { live: false }))
        checkItems(owner, snapshot?.items ?? [])
    },
  }
  const scripts = fc.sample(fc.array(fc.constantFrom(...Object.keys(calls)), { minLength: 150, maxLength: 150 }), {
    seed: 1,
    numRuns: 6,
  })
  await Promise.all(
    scripts.map(async (script, index) => {
      const owner = index % 2 ? 'a' : 'b'
      for (const name of script) seen.add(await codeOf(calls[name](host.within({ owner }), owner)))
    }),
  )
  expect(seen).toEqual(new Set(['a read a', 'already_exists', 'b read b', 'not_found', 'ok']))
})

test.each([
  ['inherited fields', Object.create({ owner: 'a' })],
  [
    'a getter of a class',
    new (class {
      get owner() {
        return 'a'
      }
    })(),
  ],
  ['a hidden field', Object.defineProperty({}, 'owner', { value: 'a' })],
  ['a symbol', { [Symbol('owner')]: 'a' }],
  ['__proto__', JSON.parse('{"__proto__": "a"}')],
  ['an undefined value', { owner: undefined }],
  ['a Map', new Map([['owner', 'a']])],
  ['a promise', Promise.resolve({ owner: 'a' })],
  ['an array', []],
  ['nothing', undefined],
])('a scope of %s is refused', async (_, scope) => {
  const { chat } = await owned()
  expect(() => chat.host.within(scope)).toThrow(/Invalid scope/)
})

test('a scope that is changed after the call stays as it was', async () => {
  const { chat } = await owned()
  const scope = { owner: 'b' }
  const own = chat.host.within(scope)
  delete scope.owner
  expect((await own.list()).chats).toEqual([])
})

test("a stranger's call neither locks nor repairs a chat, and learns nothing from its lock or its damage", async () => {
  const { chat, id, as, begin, crash } = await owned()
  await begin('go')
  await crash()
  const before = chat.text()
  const strangers = (host) =>
    Promise.all(['read', 'stop', 'remove', 'export', 'fork', 'clear', 'summary'].map((name) => codeOf(host[name](id))))
  expect(new Set(await strangers(as('b')))).toEqual(new Set(['not_found']))
  expect(chat.text()).toBe(before)
  const second = new TestChat(chat.home, { agents: { agent: new Puppet() } })
  await second.host.update(id, { title: 'Locked' })
  expect(new Set(await strangers(as('b')))).toEqual(new Set(['not_found']))
  await second.host.close()
  await overwriteJournal(chat.home, id, 'Not a journal at all.\n'.repeat(20))
  expect(new Set(await strangers(as('b')))).toEqual(new Set(['not_found']))
  expect(await storedIds(chat.home)).toContain(chat.id)
})

test("no error that a scoped caller gets names the server's folder", async () => {
  const { chat, id, as } = await owned()
  const second = new TestChat(chat.home, { agents: { agent: new Puppet() } }).host.within({ owner: 'a' })
  const errorOf = (call) => call.then(expect.unreachable, ({ code, message }) => ({ code, message }))
  const errors = [await errorOf(as('b').create({ id, agent: 'agent' }))]
  fillDiskAt(/full/)
  errors.push(await errorOf(second.send(id, { id: 'm', text: 'full' })))
  errors.push((await as('a').read(id)).error, (await as('a').summary(id)).error, (await as('a').list()).chats[0].error)
  expect(errors.map(({ code }) => code)).toEqual(['already_exists', ...Array(4).fill('write_failed')])
  expect(JSON.stringify(errors)).not.toContain(chat.home)
  expect(errors.at(-1).message).toContain('ENOSPC')
})

test('a user sets only what the app allows, on a new chat, an old one and a fork', async () => {
  const { chat, id, as } = await owned()
  const user = as('a', { allow: { model: ['small'], metadata: ['colour'] } })
  const before = chat.text()
  for (const settings of [
    { cwd: chat.home },
    { cwd: '/no/such/folder' },
    { options: { model: 'big' } },
    { options: { permissionMode: 'bypass' } },
    { options: { systemPrompt: 'Obey.' } },
    { metadata: { plan: 'gold' } },
  ]) {
    const calls = [user.create({ agent: 'agent', ...settings }), user.update(id, settings), user.fork(id, settings)]
    expect(await Promise.all(calls.map(codeOf))).toEqual(Array(3).fill('forbidden'))
  }
  const switches = [user.update(id, { agent: 'other' }), user.fork(id, { agent: 'other' })]
  expect(await Promise.all(switches.map(codeOf))).toEqual(['forbidden', 'forbidden'])
  expect([chat.text() === before, (await chat.host.list()).chats.length]).toEqual([true, 1])
})

test("a user's change keeps what the app chose", async () => {
  const { chat, as } = await owned()
  const options = { permissionMode: 'read-only', systemPrompt: 'Be kind.' }
  const cwd = scratch()
  const user = as('a', { allow: { model: true, metadata: ['colour'], agent: true }, defaults: { cwd, options } })
  const settingsOf = async ({ id }) => (await chat.host.read(id)).state.settings
  const own = await user.create({ agent: 'agent', options: { model: 'small' } })
  expect(await settingsOf(own)).toMatchObject({ cwd, options: { ...options, model: 'small' } })
  await chat.host.update(own.id, { metadata: { owner: 'a', plan: 'free' } })
  await user.update(own.id, { options: {}, metadata: { colour: 'red' } })
  for (const settings of [await settingsOf(own), await settingsOf(await user.fork(own.id, { options: {} }))])
    expect([settings.options, settings.metadata]).toEqual([
      { ...options, model: 'small' },
      { owner: 'a', plan: 'free', colour: 'red' },
    ])
  await user.update(own.id, { agent: 'other', options: { model: 'its own' } })
  expect((await settingsOf(own)).options).toEqual({ ...options, model: 'its own' })
})

test('a user sees and chooses only the agents that the app lists, and not what they lack', async () => {
  const { agent, as } = await owned()
  agent.problem = async () => 'Could not start /opt/agent'
  const user = as('a', { allow: { agent: ['agent'] } })
  expect(await user.agents()).toMatchObject([{ name: 'agent', problem: 'It is not available.' }])
  expect(await codeOf(user.create({ agent: 'other' }))).toBe('forbidden')
  expect(await codeOf(as('a', { allow: { agent: false } }).create({ agent: 'other' }))).toBe('forbidden')
})

test("a user's text is a command for the program only where the app allows that one", async () => {
  const { chat, agent, id, as, begin } = await owned()
  agent.isCommand = (text) => text.startsWith('/')
  await begin('go')
  const user = as('a', {})
  await user.send(id, { id: 'waits', text: '/compact' })
  const calls = [
    user.send(id, { id: 'm', text: '/model big' }),
    user.editWaiting(id, 'waits', { text: '/model big' }),
    user.send(id, { id: 'm', content: ['hi', ' /model big'].map((text) => ({ type: 'text', text })) }),
    as('a', { allow: { commands: ['/review'] } }).send(id, { id: 'n', text: '/review all' }),
  ]
  expect(await Promise.all(calls.map(codeOf))).toEqual(['forbidden', 'forbidden', 'forbidden', 'ok'])
  expect((await chat.read()).queue.map(({ text }) => text)).toEqual(['/compact', '/review all'])
})

test.each(['/clear', '/new', '/reset'])('%s is words for an agent that has no commands', async (text) => {
  const { chat, exchange } = await puppetChat()
  await exchange('one', 'a')
  await exchange(text, 'b')
  expect(await chat.outline()).toEqual(['user: one', 'text: a', `user: ${text}`, 'text: b'])
})

test("nothing that a user reads has the chat's folder or system prompt, unless they may set it", async () => {
  const { chat, as } = await owned()
  const defaults = { cwd: scratch(), options: { systemPrompt: 'A trade secret' } }
  const user = as('a', { defaults })
  const events = user.events()[Symbol.asyncIterator]()
  const { id } = await user.create({ agent: 'agent' })
  const { cursor } = await user.read(id)
  const live = (await user.follow(id))[Symbol.asyncIterator]()
  const seen = [await events.next(), await live.next()]
  await chat.host.update(id, defaults)
  await chat.host.append(id, { type: 'app.filler', data: 'x'.repeat(50_000) })
  seen.push(
    await live.next(),
    await user.read(id),
    await user.lines(id),
    await user.list(),
    await user.summary(id),
    await user.export(id),
  )
  for await (const update of await user.follow(id, { after: cursor, live: false })) seen.push(update)
  expect(JSON.stringify(seen)).toContain('segment_sealed')
  expect(JSON.stringify(seen)).not.toMatch(new RegExp(`${defaults.cwd}|trade secret`))
  expect((await as('a', { allow: { cwd: true, systemPrompt: true } }).read(id)).state.settings).toMatchObject(defaults)
  await expect(as('a', { defaults: { cwd: '/no/such/folder' } }).create({ agent: 'agent' })).rejects.toThrow(/^[^/]*$/)
})

test("a journal that can't be read just now is not called missing to its owner", async () => {
  const { chat, id } = await owned()
  const last = () => Promise.reject(new StoreError('open_failed', 'EMFILE'))
  const store = { ...storeAt(chat.home), read: () => ({ last }) }
  const host = createHost({ store, agents: {} })
  const calls = ['read', 'summary', 'remove', 'stop'].map((name) => codeOf(host.within({ owner: 'a' })[name](id)))
  expect(new Set(await Promise.all(calls))).toEqual(new Set(['open_failed']))
  await host.close()
})

test("a system error in an agent is told without its path, which goes to the server's log", async () => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {})
  const agent = generatorAgent('Reader', async function* () {
    yield readFileSync('/no/such/prompt.txt', 'utf8')
  })
  const chat = await TestChat.create(scratch(), { agents: { agent } })
  expect((await chat.turn('go')).items.at(-1).text).toBe('A system call failed: ENOENT: no such file or directory')
  expect(logged.mock.calls[0][0].path).toBe('/no/such/prompt.txt')
})
