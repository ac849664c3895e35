import { holdSyncs } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { approval, done, puppetChat } from './setup.ts'

test('the first of two answers wins, and the agent hears it after the fsync', async () => {
  const { chat, agent, begin } = await puppetChat()
  await begin('go', approval('ask'))
  const { id } = await chat.prompt()
  const fsyncs = holdSyncs()
  const first = chat.host.answer(chat.id, id, { decision: 'deny', reason: 'not there' })
  await expect(chat.host.answer(chat.id, id, { decision: 'allow' })).rejects.toMatchObject({ code: 'conflict' })
  expect(agent.session.answers).toEqual([])
  fsyncs.release()
  await first
  expect(agent.session.answers).toEqual([['ask', { decision: 'deny', reason: 'not there' }]])
  expect((await chat.read()).status).toBe('working')
})

test('an answer that a Stop overtakes never reaches the agent', async () => {
  const { chat, agent, begin } = await puppetChat()
  await begin('go', approval('ask'))
  const { id } = await chat.prompt()
  await Promise.all([chat.host.answer(chat.id, id, { decision: 'allow' }), chat.stop()])
  await chat.status('idle')
  expect(agent.session.answers).toEqual([])
})

test('"allow for the chat" covers its own scope only, and lasts across a restart', async () => {
  const { chat, agent, begin } = await puppetChat()
  await begin('one', approval('a', 'tests'), approval('b', 'once'))
  const [, forChat, once] = (await chat.read()).items
  await chat.host.answer(chat.id, forChat.id, { decision: 'allow', forChat: true })
  await chat.host.answer(chat.id, once.id, { decision: 'allow' })
  agent.session.emit(done)
  await chat.restart()
  await begin('two', approval('c', 'tests'), approval('d', 'once'))
  expect((await chat.prompt()).key).toBe('d')
  expect(agent.session.answers).toMatchObject([['c', { decision: 'allow' }]])
})

test('a question takes only a full reply', async () => {
  const { chat, agent, begin } = await puppetChat()
  const questions = [{ id: 'q', text: 'Which?', options: [{ label: 'this' }] }]
  await begin('go', { type: 'prompt', key: 'ask', prompt: { kind: 'question', questions } })
  const { id } = await chat.prompt()
  for (const wrong of [{ decision: 'allow' }, { decision: 'reply', answers: {} }, { decision: 'maybe' }]) {
    await expect(chat.host.answer(chat.id, id, wrong)).rejects.toMatchObject({ code: 'invalid_input' })
  }
  await chat.host.answer(chat.id, id, { decision: 'reply', answers: { q: ['this'] } })
  expect(agent.session.answers).toEqual([['ask', { decision: 'reply', answers: { q: ['this'] } }]])
})

test.each(['Stop', 'an exit', 'a crash'])('%s cancels a prompt', async (how) => {
  const { chat, agent, begin, crash } = await puppetChat()
  await begin('go', approval('ask'))
  const { id } = await chat.prompt()
  await (how === 'Stop' ? chat.stop() : how === 'a crash' ? crash() : agent.session.exit.resolve())
  await chat.status('idle')
  expect(await chat.outline()).toContain('prompt: ask (interrupted)')
  await expect(chat.host.answer(chat.id, id, { decision: 'allow' })).rejects.toMatchObject({ code: 'conflict' })
})

test('Stop cancels a prompt that came outside any turn', async () => {
  const { chat, agent, exchange } = await puppetChat()
  await exchange('go', 'ok')
  agent.session.emit(approval('ask'))
  await chat.prompt()
  await chat.stop()
  expect((await chat.status('idle')).items.slice(2)).toMatchObject([{ status: 'interrupted' }, { reason: 'stopped' }])
})
