import { generatorAgent } from '@inkfirst/core'
import { Puppet, scratch, TestChat } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { delta, done, puppetChat } from './setup.ts'

test('a quiet chat has its next turn with the new agent', async () => {
  const { chat, agent, exchange } = await puppetChat()
  await exchange('one', 'first')
  const newer = new Puppet()
  chat.host.setAgents({ agent: newer })
  await chat.send('two')
  await chat.until(() => newer.sent.includes('two'))
  expect([agent.sent, agent.session.isKilled]).toEqual([['one'], true])
  expect((await chat.host.agents()).map(({ name }) => name)).toEqual(['agent'])
})

test('a running turn ends with the agent that began it', async () => {
  const { chat, agent, begin } = await puppetChat()
  await begin('one', delta('fir'))
  const newer = new Puppet()
  chat.host.setAgents({ agent: newer })
  await chat.read()
  agent.session.emit(delta('st'), { type: 'text', text: 'first' }, done)
  await chat.status('idle')
  await chat.send('two')
  await chat.until(() => newer.sent.includes('two'))
  expect(await chat.outline()).toEqual(['user: one', 'text: first', 'user: two (open)'])
})

test('an open approval stays open, and the new agent gets its answer', async () => {
  const prompt = { kind: 'approval', text: 'May I?', tool: 'shell', input: {} }
  const version = (name) =>
    generatorAgent(
      name,
      async function* ({ continuation, askDurably }) {
        if (!continuation) yield { type: 'tool_call', key: 'call', name: 'shell', input: {} }
        const answers = continuation?.answers ?? (await askDurably({ call: prompt }))
        yield `${name}: ${answers.call.decision}`
      },
      { continues: 'handover' },
    )
  const chat = await TestChat.create(scratch(), { agents: { agent: version('old') } })
  await chat.send('one')
  const { id } = await chat.prompt()
  chat.host.setAgents({ agent: version('new') })
  await chat.host.answer(chat.id, id, { decision: 'allow' })
  await expect.poll(() => chat.outline()).toContain('text: new: allow')
})
