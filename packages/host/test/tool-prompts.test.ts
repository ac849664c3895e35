import { type AgentEvent, fold, textOf } from '@inkfirst/core'
import { markdownFormat } from '@inkfirst/host/formats'
import { expect, onTestFinished, test } from 'vitest'
import { approval, call, done, puppetChat, result } from './setup.ts'

const MiB = 1024 * 1024
const asked = (key: string): AgentEvent => ({
  type: 'prompt',
  key,
  prompt: { kind: 'tool', text: `Run ${key}`, tool: key, input: {} },
})

/** A chat whose calls `one` and `two` wait for a client. `give` answers the first. */
async function waiting() {
  const world = await puppetChat()
  const { chat } = world
  await world.begin('go', call('one'), call('two'), asked('one'), asked('two'))
  const { id } = await chat.prompt()
  return { ...world, id, give: (answer) => chat.host.answer(chat.id, id, answer) }
}

test('the first of two results wins, and reaches the agent and the item', async () => {
  const { chat, agent, id, give } = await waiting()
  const first = { decision: 'result', output: [null, { a: 1 }] }
  const [won, lost] = await Promise.allSettled([give(first), give({ decision: 'result', output: 2 })])
  expect([won, lost]).toMatchObject([{ status: 'fulfilled' }, { reason: { code: 'conflict' } }])
  expect(agent.session.answers).toEqual([['one', first]])
  expect(await chat.host.item(chat.id, id)).toMatchObject({ status: 'done', text: 'Run one', answer: first })
})

test('an answer must fit its prompt, and a result must be JSON of at most 8 Mi characters', async () => {
  const { chat, agent, give } = await waiting()
  agent.session.emit(approval('three'))
  await chat.shows('prompt: three (open)')
  const codeOf = (answering) => answering.catch(({ code }) => code)
  const three = (await chat.read()).items.at(-1).id
  expect([
    await codeOf(chat.host.answer(chat.id, three, { decision: 'result' })),
    await codeOf(give({ decision: 'allow', forChat: true })),
    await codeOf(give({ decision: 'reply', answers: {} })),
    await codeOf(give({ decision: 'result', output: 1n })),
    await codeOf(give({ decision: 'result', errorText: 5 })),
    await codeOf(give({ decision: 'result', output: 'x'.repeat(8 * MiB) })),
    await codeOf(give({ decision: 'deny' })),
  ]).toEqual([...Array(5).fill('invalid_input'), 'too_large', undefined])
})

test('a long output reaches the agent whole, and is in no page, state or update', async () => {
  const { chat, agent, id, give } = await waiting()
  const abort = new AbortController()
  onTestFinished(() => abort.abort())
  const heard = []
  const following = await chat.host.follow(chat.id, { signal: abort.signal })
  void (async () => {
    for await (const message of following) heard.push(message)
  })()
  const output = 'x'.repeat(7 * MiB)
  await give({ decision: 'result', output })
  await chat.until(() => heard.at(-1)?.entries?.at(-1).type === 'answer')

  const { state, items } = await chat.read()
  expect(JSON.stringify([heard, state, items]).length).toBeLessThan(20_000)
  expect(items.find((item) => item.id === id)).toMatchObject({ shortened: true, answer: { decision: 'result' } })
  const followed = heard.flatMap(({ entries = [] }) => entries).reduce(fold, heard[0].snapshot.state)
  expect(followed.results).toEqual(state.results)
  const whole = [agent.session.answers[0][1], (await chat.host.item(chat.id, id)).answer]
  expect(whole.map((answer) => answer.output === output)).toEqual([true, true])
})

test('the state has a result only until its call is closed', async () => {
  const { chat, agent, give } = await waiting()
  await give({ decision: 'result', output: 'here' })
  expect((await chat.read()).state.results).toEqual([{ key: 'one', output: 'here' }])
  agent.session.emit(result('one', 'as the agent put it'), done)
  const { state, items } = await chat.status('idle')
  expect([state.results, items[1].text]).toEqual([undefined, 'as the agent put it'])
})

test.each([
  ['an output', { output: 5 }, false, /^5$/],
  ['no output', {}, false, /^null$/],
  ['an error', { errorText: 'No signal.' }, true, /^No signal\.$/],
  ['a long output', { output: 'x'.repeat(100_000) }, false, /^x{16384}\n\[The call succeeded/],
  ['a very long output', { output: 'x'.repeat(MiB) }, false, /^\[The call succeeded/],
])('a turn that a crash ends still tells the model of %s', async (_, given, isError, words) => {
  const { chat, give, crash } = await waiting()
  await give({ decision: 'result', ...given })
  await crash()
  await chat.status('idle')
  const [one, two] = (await (await chat.host.export(chat.id)).history()).at(-1).content
  expect([one.is_error, two.is_error]).toEqual([isError, true])
  expect(textOf(one.content)).toMatch(words)
})

test('a Markdown export has the output once, with its call', async () => {
  const { chat, give } = await waiting()
  await give({ decision: 'result', output: 'Oslo' })
  await chat.stop()
  await chat.status('idle')
  let document = ''
  for await (const part of markdownFormat(await chat.host.export(chat.id))) document += part
  expect(document.match(/Oslo|The client ran it|Not answered/g)).toEqual(['Oslo', 'The client ran it', 'Not answered'])
})
