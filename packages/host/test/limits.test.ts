import { foldSnapshot } from '@inkfirst/core'
import { imageBlock, png } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { approval, call, done, puppetChat, result } from './setup.ts'

const MiB = 2 ** 20
const nested = (depth: number) => JSON.parse(`${'{"a":'.repeat(depth)}1${'}'.repeat(depth)}`)
const cycle = () => ((value) => Object.assign(value, { a: value, b: value }))({})
const message = (...content) => ['send', { id: 'a', content }]
const pdf = (text: string) => ({
  type: 'document',
  source: { type: 'base64', media_type: 'application/pdf', data: btoa(text) },
})

test.each([
  ['deep metadata on a message', () => ['send', { id: 'a', text: 'a', metadata: nested(50_000) }], /100 levels/],
  ['metadata that holds itself', () => ['update', { metadata: cycle() }], /100 levels/],
  ['long metadata', () => ['fork', { metadata: { a: 'x'.repeat(20_000) } }], /16,384 characters/],
  ['a deep app event', () => ['append', { type: 'app.a', data: nested(50_000) }], /100 levels/],
  ['a long app event', () => ['append', { type: 'app.a', data: 'x'.repeat(16 * MiB) }], /16,777,216/],
  ['a long system prompt', () => ['update', { options: { systemPrompt: 'x'.repeat(MiB + 1) } }], /1048576/],
  ['a long model name', () => ['update', { options: { model: 'x'.repeat(1001) } }], /1000/],
  ['a long folder name', () => ['update', { cwd: 'x'.repeat(MiB) }], /4096 characters$/],
  ['a long answer', () => ['answer', 3, { decision: 'deny', reason: 'x'.repeat(MiB) }], /1,048,576/],
  ['a heavy image', () => message(imageBlock(png(5000, 4200))), /20 MiB/],
  ['a wide image', () => message(imageBlock(png(16_385, 1))), /16385 × 1 pixels/],
  ['too many images', () => message(...Array(101).fill(imageBlock())), /100 attachments/],
])('%s is refused by its limit, and nothing is written', async (_, request, limit) => {
  const { chat } = await puppetChat()
  const before = chat.text()
  const [method, ...args] = request()
  const refusal = { code: 'too_large', message: expect.stringMatching(limit) }
  await expect(chat.host[method](chat.id, ...args)).rejects.toMatchObject(refusal)
  expect(chat.text()).toEqual(before)
})

test.each([
  [imageBlock(Buffer.from('<html>')), 'Attachment 2 is not a PNG, JPEG, GIF or WebP image'],
  [imageBlock(png(), 'image/gif'), 'Attachment 2 is image/png, not image/gif'],
  [imageBlock(png(9, 9).subarray(0, 60)), 'Attachment 2 is a damaged or incomplete image/png'],
  [pdf('<html>'), 'Attachment 2 is not a PDF document'],
])('an attachment that is not what it claims is refused: %#', async (bad, why) => {
  const { chat } = await puppetChat()
  const sending = chat.host.send(chat.id, { id: 'a', content: [pdf('%PDF-1.7'), bad] })
  await expect(sending).rejects.toMatchObject({ code: 'invalid_input', message: why })
})

test("a tool's bad image stays in the chat, and out of every later turn", async () => {
  const { chat, begin } = await puppetChat()
  const bad = imageBlock(Buffer.from('404 Not Found'))
  await begin('look', call('a'), { type: 'tool_result', key: 'a', content: [bad, imageBlock()] }, done)
  expect((await chat.status('idle')).items[1]).toMatchObject({ attachments: [bad, imageBlock()] })
  const history = await (await chat.host.export(chat.id)).history()
  expect(history.at(-1).content[0].content).toMatchObject([{ text: expect.stringMatching(/left out/) }, imageBlock()])
})

test("a tool's input that is nested too deep is cut there, and the turn goes on", async () => {
  const { chat, begin } = await puppetChat()
  const asking = approval('p')
  asking.prompt.input = nested(1000)
  await begin('go', { ...call('a'), input: { path: 'kept', deep: nested(50_000) } }, asking, result('a'), done)
  const { items } = await chat.status('idle')
  expect(items[1]).toMatchObject({ status: 'done', input: { path: 'kept' } })
  for (const item of items.slice(1)) expect(JSON.stringify(item)).toContain('[nested more than 100 levels deep]')
})

test('a line over the limit ends the turn by its name, and the next turn works', async () => {
  const { chat, begin, exchange } = await puppetChat()
  await begin('go', call('a'), result('a', 'x'.repeat(64 * MiB)))
  expect((await chat.status('idle')).items.at(-1).text).toMatch(/limit of 64 MiB/)
  expect((await exchange('again', 'fine')).items.at(-1).text).toBe('fine')
})

test('the queue has a total size, which an edit cannot get round', async () => {
  const { chat, begin } = await puppetChat()
  await begin('go')
  const long = 'x'.repeat(4 * MiB)
  for (let n = 0; n < 15; n++) await chat.send(long)
  await chat.send('x'.repeat(MiB))
  await chat.send('short', 'short')
  const refusal = { code: 'too_large', message: expect.stringMatching(/64 MiB together/) }
  await expect(chat.send(long)).rejects.toMatchObject(refusal)
  await expect(chat.host.editWaiting(chat.id, 'short', { text: long })).rejects.toMatchObject(refusal)
})

test('pages of huge items come back shorter, and together still hold every item once', async () => {
  const { chat, agent, begin } = await puppetChat()
  await begin('go')
  for (let n = 0; n < 40; n++) agent.session.emit({ type: 'text', text: 'x'.repeat(MiB) })
  agent.session.emit(done)
  const pages = [await chat.host.read(chat.id)]
  while (pages[0].older) pages.unshift(await chat.host.read(chat.id, { before: pages[0].items[0].id }))
  expect(pages.map(({ items }) => items.length)).toEqual([9, 32])
  const ids = pages.flatMap(({ items }) => items.map(({ id }) => id))
  expect(new Set(ids).size).toBe(41)
  const { items, older, newer } = await chat.host.read(chat.id, { around: ids[20] })
  expect([items.map(({ id }) => id), older, newer]).toEqual([ids.slice(4, 36), true, true])
})

test('a long input, diff, notice or checkpoint reaches followers as a preview, and is whole on request', async () => {
  const { chat, agent, begin } = await puppetChat()
  const long = 'x'.repeat(MiB)
  await begin('go')
  const start = await chat.read()
  const live = (await chat.host.follow(chat.id, { after: start.cursor }))[Symbol.asyncIterator]()
  const first = live.next()
  agent.session.emit(
    { ...call('write'), input: { path: 'a.txt', content: long } },
    { ...call('list'), input: { rows: Array(100_000).fill('row') } },
    { type: 'notice', reason: 'output', text: long },
    // This is enough for a checkpoint, which holds the two open calls.
    call('cat'),
    result('cat', long.repeat(20)),
    { ...result('write'), diff: long },
  )
  const end = await chat.read()
  expect(chat.types()).toContain('segment_sealed')
  const updates = [(await first).value]
  while (updates.at(-1).cursor !== end.cursor) updates.push((await live.next()).value)
  const caughtUp = []
  for await (const update of await chat.host.follow(chat.id, { after: start.cursor, live: false }))
    caughtUp.push(update)

  for (const got of [updates, caughtUp]) {
    expect(JSON.stringify(got).length).toBeLessThan(200_000)
    expect(got.reduce(foldSnapshot, start).items).toEqual(end.items)
  }
  expect(end.items.map(({ shortened }) => shortened)).toEqual([undefined, true, true, true, undefined])
  expect(end.items[1].input.path).toBe('a.txt')
  expect(await chat.host.item(chat.id, end.items[1].id)).toMatchObject({ input: { content: long }, diff: long })
})
