import { deferred, scratch, TestChat } from '@inkfirst/lab'
import { describe, expect, test } from 'vitest'
import { generatorAgent, refusalOf, textContent, withoutSecrets } from '../../src/index.ts'

const CONTINUES = { continues: 'handover' }
const forever = () => deferred().promise
const approval = (input = {}) => ({ kind: 'approval', text: 'Run it?', tool: 'run', input })
const call = (key, input = {}) => ({ type: 'tool_call', key, name: 'run', input, reply: 'reply' })
const result = (key, text) => ({ type: 'tool_result', key, content: textContent(text) })
const wordsOf = (block) => block.text ?? block.thinking ?? block.id ?? `${block.tool_use_id}=${block.content[0].text}`
const linesOf = (history) =>
  history.map(({ role, content, isContext }) => (isContext ? 'context' : `${role}: ${content.map(wordsOf).join('|')}`))

/** A chat whose generator is each of these in turn. */
async function start(replies, options = CONTINUES, wrap = (agent) => agent) {
  const turns = []
  const agent = generatorAgent('Own', (turn) => replies[turns.push(turn) - 1](turn), options)
  return { turns, chat: await TestChat.create(scratch(), { agents: { agent: wrap(agent) } }) }
}

const saying = (...parts) =>
  async function* () {
    yield* parts
  }
const hanging = (...parts) =>
  async function* () {
    yield* parts
    await forever()
  }

describe('a turn that was handed over', () => {
  test('is given all that it has said and done, once, however often it is cut, and so are later turns', async () => {
    const { chat, turns } = await start([
      hanging(call('a'), result('a', 'ran'), 'one '),
      hanging('two '),
      saying('three'),
      saying('ok'),
    ])
    await chat.send('go')
    for (const text of ['one ', 'two ']) {
      await chat.shows(`text: ${text} (open)`)
      await chat.handOver()
    }
    await chat.shows('text: three')
    await chat.turn('next')
    const all = [
      'user: go',
      'assistant: a',
      'user: a=ran',
      'assistant: one ',
      'context',
      'assistant: two ',
      'context',
      'assistant: three',
      'user: next',
    ]
    expect(turns.map(({ history }) => linesOf(history))).toEqual([1, 5, 7, 9].map((length) => all.slice(0, length)))
    expect(turns.map(({ continuation }) => continuation?.content)).toEqual([
      undefined,
      turns[1].history.at(-1).content,
      turns[2].history.at(-1).content,
      undefined,
    ])
  })

  test('keeps the signed thinking of both its parts, and drops a thought that was cut', async () => {
    const thought = (text) => ({ type: 'thinking', text, signature: `signed ${text}` })
    const { chat, turns } = await start([
      hanging(thought('first'), 'one ', { type: 'delta', kind: 'thinking', text: 'cut' }),
      saying(thought('second'), 'two'),
      saying('ok'),
    ])
    await chat.send('go')
    await chat.shows('thinking: cut (open)')
    await chat.handOver()
    await chat.shows('text: two')
    await chat.turn('next')
    expect(linesOf(turns[2].history)).toEqual([
      'user: go',
      'assistant: first|one ',
      'context',
      'assistant: second|two',
      'user: next',
    ])
  })

  test('keeps its message and its last words when its start no longer fits', async () => {
    const steps = Array.from({ length: 12 }, (_, n) => [
      call(`c${n}`),
      result(`c${n}`, 'word '.repeat(300)),
      { type: 'text', text: `step ${n}` },
    ])
    const { chat, turns } = await start([hanging(...steps.flat(), ' last'), saying('done')], {
      ...CONTINUES,
      limits: { window: 4000 },
    })
    await chat.send('go')
    await chat.shows('text:  last (open)')
    await chat.handOver()
    await chat.shows('text: done')
    const lines = linesOf(turns[1].history)
    expect([lines.slice(0, 2), lines.slice(-2)]).toEqual([
      ['user: go', 'context'],
      ['assistant: step 11| last', 'context'],
    ])
    expect(lines).not.toContain('assistant: c0')
  })

  test('loses a result that the model then refuses, so that later turns can go on', async () => {
    let mended
    const { chat } = await start([
      hanging(call('a'), result('a', 'refused words')),
      saying({ type: 'turn_end', outcome: 'error', text: 'Refused.' }),
      async function* ({ refit }) {
        mended = await refit({ refusal: refusalOf('Invalid content', 400) })
        yield 'ok'
      },
    ])
    await chat.send('go')
    await chat.shows('tool: run')
    await chat.handOver()
    await chat.shows('notice: error')
    await chat.turn('next')
    expect(JSON.stringify(mended)).toMatch(/"go".*This result was left out.*"next"/)
  })

  test('is interrupted if the generator has not opted in', async () => {
    const { chat, turns } = await start([hanging('one ')], {})
    await chat.send('go')
    await chat.shows('text: one  (open)')
    await chat.handOver()
    await chat.shows('text: one  (interrupted)')
    expect(turns).toHaveLength(1)
  })
})

test('a wrong value of `continues` is refused by name', () => {
  expect(() => generatorAgent('Own', saying(), { continues: true })).toThrow(/`continues`.*handover/)
})

describe('durable prompts', () => {
  const asking = (input) =>
    async function* ({ askDurably }) {
      yield* [call('free'), call('a'), call('b', input), result('free', 'ran')]
      yield JSON.stringify(await askDurably({ a: approval(), b: approval(input) }))
    }
  const openPrompts = async (chat) => (await chat.status('waiting')).state.open.filter(({ kind }) => kind === 'prompt')

  test('are answered together in the session that asked', async () => {
    const { chat } = await start([asking()])
    await chat.send('go')
    const [a, b] = await openPrompts(chat)
    await chat.host.answer(chat.id, b.id, { decision: 'deny' })
    await chat.host.answer(chat.id, a.id, { decision: 'allow' })
    await chat.status('idle')
    expect(await chat.outline()).toContain('text: {"a":{"decision":"allow"},"b":{"decision":"deny"}}')
  })

  test('give a later session their calls and answers, and a history that lacks only those results', async () => {
    let refitted
    const { chat, turns } = await start([
      asking({ sum: 1 }),
      async function* ({ continuation: { calls, answers }, refit }) {
        for (const { key } of calls) yield result(key, answers[key].decision)
        refitted = await refit()
      },
    ])
    await chat.send('go')
    for (const [index, { id }] of (await openPrompts(chat)).entries()) {
      await chat.restart()
      await chat.host.answer(chat.id, id, { decision: index ? 'deny' : 'allow' })
    }
    await chat.status('idle')
    expect(turns[1].continuation.calls).toEqual([
      { key: 'a', name: 'run', input: {} },
      { key: 'b', name: 'run', input: { sum: 1 } },
    ])
    expect(linesOf(turns[1].history)).toEqual(['user: go', 'assistant: free|a|b', 'user: free=ran'])
    expect(linesOf(refitted).at(-1)).toBe('user: free=ran|a=allow|b=deny')
  })

  const KEY = 'sk-test.4f9a+sk-77'
  const masked = (agent) => withoutSecrets(agent, () => ({ API_KEY: KEY }))
  const question = { kind: 'question', questions: [{ id: 'which', text: 'Which?', options: [{ label: KEY }] }] }

  test.each([
    ['the agent does not continue', [asking()], {}],
    ["one call's input has a secret", [asking({ key: KEY })], CONTINUES],
    [
      "one question's choice has a secret",
      [
        async function* ({ askDurably }) {
          yield JSON.stringify(await askDurably({ a: approval(), b: question }))
        },
      ],
      CONTINUES,
    ],
  ])('are all ordinary prompts if %s', async (_, replies, options) => {
    const { chat } = await start(replies, options, masked)
    await chat.send('go')
    expect((await openPrompts(chat)).map(({ durable }) => durable)).toEqual([undefined, undefined])
  })

  test('stay durable behind a mask, which also covers the later session', async () => {
    const { chat } = await start(
      [asking(), saying(result('a', KEY), result('b', 'no'), `It is ${KEY}.`)],
      CONTINUES,
      masked,
    )
    await chat.send('go')
    const prompts = await openPrompts(chat)
    await chat.restart()
    for (const { id } of prompts) await chat.host.answer(chat.id, id, { decision: 'allow' })
    await chat.shows('text: It is [secret: API_KEY].')
    expect(JSON.stringify(chat.lines())).not.toContain(KEY)
  })
})
