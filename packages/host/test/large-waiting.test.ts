import { imageBlock, png } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { puppetChat, spoil } from './setup.ts'

const photo = (side: number) => [imageBlock(png(side, side)), { type: 'text', text: `photo ${side}` }]

async function withWaiting(content = photo(500)) {
  const setup = await puppetChat()
  await setup.begin('go')
  await setup.chat.host.send(setup.chat.id, { id: 'm', content })
  return setup
}

test.each([
  ['an attachment', photo(500)],
  ['a long text', [{ type: 'text', text: 'x'.repeat(300_000) }]],
])('a waiting message with %s is in no snapshot or checkpoint, and runs whole after a restart', async (_, content) => {
  const { chat, agent } = await withWaiting(content)
  await chat.host.append(chat.id, { type: 'app.filler', data: 'x'.repeat(400_000) })
  const snapshot = await chat.read()
  expect(snapshot.queue).toMatchObject([{ id: 'm', shortened: true }])
  expect(chat.lines().at(-1).type).toBe('segment_sealed')
  expect(JSON.stringify([snapshot, chat.lines().at(-1)]).length).toBeLessThan(60_000)
  expect((await chat.host.waiting(chat.id, 'm')).content).toEqual(content)
  await chat.restart()
  await chat.host.resumeQueue(chat.id)
  await chat.until(() => agent.sent.length === 2)
  expect(chat.lines().findLast(({ type }) => type === 'user').message.content).toEqual(content)
})

test('a withdrawn message comes back whole, as it was last edited', async () => {
  const { chat } = await withWaiting()
  await chat.host.editWaiting(chat.id, 'm', { content: photo(300) })
  expect(await chat.host.withdraw(chat.id, 'm')).toEqual({ text: 'photo 300', content: photo(300) })
})

test('an edit that lands while the message is being read is what runs, ahead of a later send', async () => {
  const { chat, agent } = await withWaiting()
  await chat.stop()
  await chat.status('idle')
  await chat.host.resumeQueue(chat.id)
  await Promise.all([chat.host.editWaiting(chat.id, 'm', { content: photo(300) }), chat.send('later')])
  await chat.until(() => agent.sent.length === 2)
  expect(agent.sent).toEqual(['go', 'photo 300'])
})

test('a message whose line is damaged never runs without its attachment, and gives back its text', async () => {
  const { chat, agent, crash } = await withWaiting()
  await chat.host.append(chat.id, { type: 'app.filler', data: 'x'.repeat(100_000) })
  await crash(spoil(/"type":"queued"/))
  await chat.host.resumeQueue(chat.id)
  const { items, queue } = await chat.status('idle')
  expect([items.at(-1).text, queue[0].held]).toEqual([expect.stringContaining('could not be read'), 'paused'])
  expect((await chat.host.withdraw(chat.id, 'm')).content).toEqual([{ type: 'text', text: 'photo 500' }])
  expect(agent.sent).toEqual(['go'])
})

test("an edit of a waiting message's text keeps its attachments", async () => {
  const { chat } = await withWaiting()
  await chat.host.editWaiting(chat.id, 'm', { text: 'other words' })
  expect((await chat.host.waiting(chat.id, 'm')).content).toEqual([
    photo(500)[0],
    { type: 'text', text: 'other words' },
  ])
})
