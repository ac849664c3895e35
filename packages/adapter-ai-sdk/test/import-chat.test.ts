import { importChat } from '@inkfirst/adapter-ai-sdk'
import { Puppet } from '@inkfirst/lab'
import { readUIMessageStream, simulateReadableStream } from 'ai'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { chunkStreams } from './chunk-streams.ts'
import { agentWith, PROVIDERS, serve } from './providers.ts'
import { App, lines, PNG } from './setup.ts'
import { sent } from './turns.ts'

const json = (value) => JSON.parse(JSON.stringify(value))
const text = (text) => ({ type: 'text', text })
const user = (id, ...parts) => ({ id, role: 'user', parts, metadata: { delivery: 'accepted' } })
const reply = (id, words) => ({ id, role: 'assistant', parts: [{ ...text(words), state: 'done' }] })
const chat = { id: 'chat', agent: 'agent', metadata: { owner: 'u1' } }

async function messageOf(id, chunks) {
  const stream = simulateReadableStream({ chunks, initialDelayInMs: null, chunkDelayInMs: null })
  let message = { role: 'assistant', parts: [] }
  for await (message of readUIMessageStream({ stream }));
  return json({ ...message, id })
}

test.each(PROVIDERS)('any stored messages come back as they were, and $name goes on from them', async (provider) => {
  const { server, settings } = await serve(provider, [])
  const app = new App(agentWith(() => settings))
  const image = { type: 'file', filename: 'dot.png', mediaType: 'image/png', url: `data:image/png;base64,${PNG}` }
  let chats = 0
  const property = fc.asyncProperty(chunkStreams, chunkStreams, async (first, second) => {
    const id = `chat${++chats}`
    const messages = [
      reply('hello', 'Welcome'),
      user('a', text('First words'), image),
      await messageOf('b', first),
      await messageOf('c', second),
    ]
    await importChat(app.journal.host, { ...chat, id, messages })
    const tab = app.tab({ id })
    await tab.resumeStream()
    expect(json(tab.messages)).toEqual(messages)
    await tab.sendMessage({ text: 'more' })
    expect([tab.error, server.requests.length]).toEqual([undefined, chats])
    expect(sent(server.requests.at(-1))).toContain('First words')
  })
  await fc.assert(property, { seed: 20270102 + PROVIDERS.indexOf(provider), numRuns: 8, endOnFailure: true })
})

test('an import keeps its owner, dates and approvals, and a second one changes nothing', async () => {
  const puppet = new Puppet()
  const app = new App(puppet)
  const { host } = app.journal
  const pay = { type: 'tool-pay', toolCallId: 'c', input: {} }
  const denied = { ...pay, state: 'output-denied', approval: { id: 'p', approved: false, reason: 'No' } }
  const unanswered = { ...pay, toolCallId: 'd', state: 'approval-requested', approval: { id: 'q' } }
  const messages = [
    user('a', text('Pay')),
    { id: 'b', role: 'assistant', parts: [denied, unanswered], createdAt: new Date('2024-05-06') },
  ]
  const stored = { ...chat, title: 'Bills', createdAt: '2024-05-05', messages }
  expect(await importChat(host, stored)).toEqual({ created: true })
  expect((await host.list()).chats).toMatchObject([
    { title: 'Bills', status: 'idle', metadata: { owner: 'u1' }, modified: Date.parse('2024-05-06') },
  ])
  expect((await host.read('chat')).items[0].timestamp).toBe('2024-05-05T00:00:00.000Z')
  const tab = await app.loaded()
  expect(tab.lastMessage.parts).toMatchObject([denied, { state: 'output-error' }])

  const regenerated = tab.regenerate()
  await expect.poll(() => puppet.sent).toEqual(['Pay'])
  puppet.session.reply('Paid')
  await regenerated
  expect(await importChat(host, stored)).toEqual({ created: false })
  expect(lines(await app.loaded())).toEqual(['user: Pay', 'assistant: Paid'])
  for (const other of [{ metadata: { owner: 'u2' } }, { messages: [user('z', text('Other'))] }])
    await expect(importChat(host, { ...stored, ...other })).rejects.toMatchObject({ code: 'already_exists' })
})

test.each([
  ['a system message', { id: 's', role: 'system', parts: [text('Be brief')] }, /role/],
  ['a repeated id', user('a', text('Again')), /id of its own/],
  ['a broken part', { id: 'b', role: 'assistant', parts: [{ type: 'text' }] }, /parts/],
  ['a file that is no link', user('b', { type: 'file', mediaType: 'image/png', url: 'blob:x' }), /data URL/],
])('%s is refused, and leaves no chat', async (_, message, why) => {
  const { host } = new App(new Puppet()).journal
  await expect(importChat(host, { ...chat, messages: [user('a', text('Hi')), message] })).rejects.toThrow(why)
  await expect(host.read('chat')).rejects.toMatchObject({ code: 'not_found' })
})
