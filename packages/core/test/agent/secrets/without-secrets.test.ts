import { Puppet, scratch, TestChat } from '@inkfirst/lab'
import { readFileSync } from 'node:fs'
import { inspect } from 'node:util'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { InkfirstError } from '../../../src/util/errors.ts'
import { withoutSecrets } from '../../../src/agent/secrets/without-secrets.ts'

const KEY = 'sk-test.4f9a+sk-77'
const CONFIG = { API_KEY: KEY, DB_PASSWORD: 'shop', DB: 'db://me:shop@here' }
const MASK = '[secret: API_KEY]'

function masked() {
  const puppet = new Puppet()
  const agent = withoutSecrets({ label: 'Masked', start: (context) => puppet.start(context) }, () => CONFIG)
  return { puppet, agent }
}

function said(...events) {
  const { puppet, agent } = masked()
  const emitted = []
  agent.start({ sink: { emit: (event) => emitted.push(event) } })
  puppet.session.emit(...events)
  return emitted
}

const shownOf = (...texts) => said(...texts.map((text) => ({ type: 'delta', text }))).map(({ text }) => text)

test('however a stream is split, it shows no character of a secret, and all else', () => {
  const parts = [
    KEY,
    btoa(KEY),
    's',
    'sk-',
    'sk-test',
    'shop',
    'DB_PASSWORD=shop',
    'DB_PASSWORD=shops',
    'db://me:shop@',
  ]
  const words = fc.array(fc.constantFrom(...parts), { maxLength: 8 })
  const property = fc.property(words, fc.array(fc.integer({ min: 1, max: 25 })), (chosen, sizes) => {
    let rest = chosen.join(' ')
    const texts = sizes.map((size) => [rest.slice(0, size), (rest = rest.slice(size))][0])
    const deltas = [...texts, rest].map((text) => ({ type: 'delta', text }))
    const shown = said(...deltas, { type: 'turn_end', outcome: 'error' }).map(({ text = '' }) => text)
    const masks = {
      [KEY]: MASK,
      [btoa(KEY)]: MASK,
      'DB_PASSWORD=shop': 'DB_PASSWORD=[secret: DB_PASSWORD]',
      'db://me:shop@': 'db://me:[secret: DB]@',
    }
    expect(shown.join('')).toBe(chosen.map((word) => masks[word] ?? word).join(' '))
  })
  fc.assert(property, { seed: 1, numRuns: 1000 })
})

test('a word that only ends as a secret starts is not held back, and a secret that is glued to it is still masked', () => {
  expect(shownOf('two words', ' and a shop')).toEqual(['two words', ' and a shop'])
  expect(shownOf('words', `${KEY.slice(1)}.`)).toEqual(['words', `${MASK}.`])
})

test('a turn that breaks off in a secret does not show what came of it', () => {
  const events = said({ type: 'delta', text: `It is ${KEY.slice(0, -1)}` }, { type: 'turn_end', outcome: 'error' })
  expect(events.map(({ text }) => text)).toEqual(['It is ', MASK, undefined])
})

test("the end of one item leaves another's stream whole", () => {
  const events = said(
    { type: 'delta', text: KEY.slice(0, 9) },
    { type: 'thinking', text: 'hm' },
    { type: 'text', parent: 'task', text: 'done' },
    { type: 'delta', text: `${KEY.slice(9)}.` },
  )
  expect(events.map(({ text }) => text)).toEqual(['', 'hm', 'done', `${MASK}.`])
})

test('ids, signatures and attachments are left as they are, but no field of a tool input is', () => {
  const source = { type: 'base64', media_type: 'image/png', data: btoa(KEY) }
  const events = [
    { type: 'session', id: KEY },
    { type: 'accepted', send: KEY },
    { type: 'thinking', key: KEY, parent: KEY, reply: KEY, text: 'hm', signature: btoa(KEY) },
    { type: 'tool_result', key: KEY, content: [{ type: 'image', source }] },
    { type: 'turn_end', outcome: 'done', resume: KEY },
  ]
  expect(said(...events)).toEqual(events)
  const call = (text) => ({
    type: 'tool_call',
    key: KEY,
    name: 'a',
    input: { key: text, at: new Date(0), b: { id: text } },
  })
  expect(said(call(KEY))).toEqual([call(MASK)])
})

test('a question that holds a secret is masked whole, and its answer reaches the agent unmasked', () => {
  const [emitted, answered] = [[], []]
  const asking = (text) => ({
    type: 'prompt',
    key: 'a',
    prompt: { kind: 'question', questions: [{ id: `Use ${text}?`, text: `Use ${text}?`, options: [{ label: text }] }] },
  })
  const reply = (text) => ({ decision: 'reply', answers: { [`Use ${text}?`]: [text, 'or not'] } })
  const start = ({ sink }) => {
    sink.emit(asking(KEY))
    return { answer: (_, answer) => answered.push(answer), exited: new Promise(() => {}) }
  }
  const session = withoutSecrets({ start }, () => CONFIG).start({ sink: { emit: (event) => emitted.push(event) } })
  session.answer('a', reply(MASK))
  expect([emitted, answered]).toEqual([[asking(MASK)], [reply(KEY)]])
})

test('thinking that had to be masked loses its signature and its provider data', () => {
  const thinking = (text: string) => ({
    type: 'thinking',
    text,
    signature: 'signed',
    providerData: { provider: 'a', data: {} },
  })
  expect(said(thinking(KEY), thinking('hm'))).toEqual([{ type: 'thinking', text: MASK }, thinking('hm')])
})

test("a secret in a tool call, its output or the cause of the agent's exit is in no journal", async () => {
  const { puppet, agent } = masked()
  const chat = await TestChat.create(scratch(), { agents: { agent } })
  await chat.send('go')
  puppet.session.emit(
    { type: 'tool_call', key: 'a', name: 'shell', input: { env: [{ [KEY]: KEY }] } },
    { type: 'tool_result', key: 'a', content: [{ type: 'text', text: `API_KEY=${KEY}` }] },
  )
  puppet.session.exit.reject(new Error(`Bad key ${KEY}`))
  const { items } = await chat.status('idle')
  expect(items.map(({ text }) => text)).toEqual(['go', `API_KEY=${MASK}`, `Bad key ${MASK}`])
  expect(readFileSync(chat.file, 'utf8')).not.toContain(KEY)
})

describe('the masked agent', () => {
  class Counter {
    #count = 0
    get count() {
      return this.#count
    }
    add(more) {
      return (this.#count += more)
    }
  }
  class OwnSession extends Counter {
    exited = new Promise(() => {})
    constructor(readonly context) {
      super()
    }
  }
  class OwnAgent extends Counter {
    label = 'Own'
    start(context) {
      return new OwnSession(context)
    }
  }

  test('keeps every member of a class, as do its session, context and sink, and gains none', () => {
    const agent = withoutSecrets(new OwnAgent(), () => CONFIG)
    const session = agent.start(Object.assign(new Counter(), { sink: new Counter() }))
    for (const kept of [agent, session, session.context, session.context.sink]) {
      expect([kept.add(2), kept.count, kept instanceof Counter, 'add' in kept]).toEqual([2, 2, true, true])
      for (const absent of ['problem', 'forget', 'setGoal', 'hint'])
        expect([kept[absent], absent in kept]).toEqual([undefined, false])
    }
  })

  test('can be made from a frozen object, and still masks when it is spread', async () => {
    const frozen = Object.freeze({ label: 'Frozen', problem: async () => `Bad ${KEY}` })
    const copy = { ...withoutSecrets(frozen, () => CONFIG) }
    expect([Object.keys(copy), await copy.problem()]).toEqual([['label', 'problem'], `Bad ${MASK}`])
  })

  test('masks what any method throws or rejects with, and keeps its class and code', async () => {
    const fail = () => {
      throw new InkfirstError('unsupported', `Bad ${KEY}`, { cause: Object.assign(new Error('401'), { sent: [KEY] }) })
    }
    const failLater = async () => fail()
    const failing = withoutSecrets(
      { start: fail, isCommand: fail, problem: failLater, forget: failLater },
      () => CONFIG,
    )
    const start = () => ({ send: fail, interrupt: failLater, exited: new Promise(() => {}) })
    const session = withoutSecrets({ start }, () => CONFIG).start({ sink: {} })
    for (const call of [...Object.values(failing), () => session.send(), () => session.interrupt()]) {
      const error = await (async () => call({ sink: {} }))().catch((thrown) => thrown)
      expect(error).toBeInstanceOf(InkfirstError)
      expect(error).toMatchObject({ code: 'unsupported', message: `Bad ${MASK}`, cause: { sent: [MASK] } })
      expect(inspect(error, { depth: null })).not.toContain(KEY)
    }
  })

  test('passes on an error that has no secret as it is', async () => {
    const error = new DOMException('Stopped', 'AbortError')
    await expect(withoutSecrets({ recover: () => Promise.reject(error) }, () => CONFIG).recover()).rejects.toBe(error)
  })
})
