import { generatorAgent } from '@inkfirst/core'
import { imageBlock, png } from '@inkfirst/lab'
import { expect, onTestFinished, test, vi } from 'vitest'
import { App, expectLines, modelAgent, puppetTurn } from './setup.ts'

const PDF = Buffer.concat([Buffer.from('%PDF-1.4\n'), Buffer.alloc(3_000_000, 'x')])
const PHOTO = png(300, 300)
const fileOf = (bytes, mediaType, filename) => ({
  type: 'file',
  mediaType,
  filename,
  url: `data:${mediaType};base64,${bytes.toString('base64')}`,
})
const files = ({ messages }) => messages.flatMap(({ parts }) => parts.filter(({ type }) => type === 'file'))
const get = (app, url, user = 'u1') => app.route(new Request(url, { headers: user ? { 'x-user': user } : {} }))
const isSame = async (response, bytes) => Buffer.from(await response.arrayBuffer()).equals(bytes)
const quiet = generatorAgent('Quiet', async function* () {
  yield 'ok'
})

test('a PDF is fetched by its URL and cached, and neither later turns nor a reload download it', async () => {
  const app = new App(quiet)
  const meter = app.meter()
  const chat = app.tab()
  await chat.sendMessage({ text: 'Read', files: [fileOf(PDF, 'application/pdf', 'report.pdf')] })
  for (const text of 'abcde') await chat.sendMessage({ text })
  const [file] = files(await app.loaded())
  expect(meter.bytes).toBeLessThan(20_000)
  expect(file).toMatchObject({ filename: 'report.pdf', mediaType: 'application/pdf' })

  const response = await get(app, file.url)
  expect(Object.fromEntries(response.headers)).toMatchObject({
    'content-type': 'application/pdf',
    'cache-control': 'private, max-age=31536000, immutable',
  })
  expect(await isSame(response, PDF)).toBe(true)
  const refused = [get(app, file.url, 'u2'), get(app, file.url, null), get(app, file.url.replace(/file=\w/, 'file=z'))]
  expect((await Promise.all(refused)).map(({ status }) => status)).toEqual([404, 401, 404])
  await app.journal.host.clear('chat')
  expect((await get(app, file.url)).status).toBe(404)
})

test("a tool's image, a generated file and a waiting message's file have URLs, live and after a load", async () => {
  const { app, chat, emit } = await puppetTurn()
  const { url } = fileOf(PHOTO, 'image/png')
  emit({ type: 'tool_call', key: 'c', name: 'shot', input: {} })
  emit({ type: 'tool_result', key: 'c', content: [imageBlock(PHOTO)] })
  emit({ type: 'part', part: { type: 'file', mediaType: 'image/png', url } })
  await expect.poll(() => files(chat)).toHaveLength(2)
  const live = files(chat).map((file) => file.url)
  await app.journal.host.send('chat', { id: 'waits', content: [imageBlock(PHOTO)] })
  await app.journal.stop()
  await app.journal.status('idle')
  const loaded = files(await app.loaded()).map((file) => file.url)
  expect(loaded).toEqual([...live, expect.stringContaining('message=waits')])
  for (const each of loaded) expect(await isSame(await get(app, each), PHOTO)).toBe(true)
})

test('a page that a user attached cannot run on the origin of the app', async () => {
  const app = new App(quiet)
  const page = Buffer.from('<script>alert(1)</script>'.repeat(2000))
  await app.tab().sendMessage({ files: ['text/html', 'image/svg+xml', 'a b'].map((type) => fileOf(page, type)) })
  const responses = await Promise.all(files(await app.loaded()).map(({ url }) => get(app, url)))
  expect(responses.map(({ headers }) => headers.get('content-type'))).toEqual([
    'text/html; charset=utf-8',
    'image/svg+xml',
    'text/plain; charset=utf-8',
  ])
  for (const { headers } of responses)
    expect([headers.get('content-security-policy'), headers.get('x-content-type-options')]).toEqual([
      "sandbox; default-src 'none'",
      'nosniff',
    ])
})

test('an edit and a regeneration keep a file that the tab has only by its URL', async () => {
  const { agent, server } = await modelAgent([])
  const app = new App(agent)
  await app.tab().sendMessage({ text: 'a', files: [fileOf(PHOTO, 'image/png', 'photo.png')] })
  const chat = await app.loaded()
  await chat.regenerate()
  expect(JSON.stringify(app.bodies.at(-1)).length).toBeLessThan(500)
  await expect.poll(() => chat.messages[0].metadata.delivery).toBe('accepted')
  const [{ id: messageId, parts }] = (await app.loaded()).messages
  await chat.sendMessage({ messageId, parts: [parts[0], { type: 'text', text: 'b' }] })
  await expectLines(chat, 'user: [file]|b', 'assistant: ok')
  expect(server.requests.map(({ said }) => said.map(({ text }) => text).join())).toEqual([
    '[image],a',
    '[image],a',
    '[image],b',
  ])
})

test('an edit keeps the file of a message that was regenerated since the tab loaded it', async () => {
  const app = new App(quiet)
  await app.tab().sendMessage({ text: 'a', files: [fileOf(PHOTO, 'image/png')] })
  const chat = await app.loaded()
  const [{ id: messageId, parts }] = chat.messages
  await chat.regenerate()
  await chat.sendMessage({ messageId, parts: [parts[0], { type: 'text', text: 'b' }] })
  expect(chat.error).toBeUndefined()
  expect((await app.journal.read()).items[0]).toMatchObject({ text: 'b', attachments: [imageBlock(PHOTO)] })
})

test('a page whose requests need headers gets data URLs, since an image could not send them', async () => {
  const app = new App(quiet)
  const file = fileOf(PHOTO, 'image/png', 'photo.png')
  await app.tab().sendMessage({ files: [file] })
  vi.stubGlobal('location', new URL('http://localhost/'))
  onTestFinished(vi.unstubAllGlobals)
  expect(files(await app.loaded())).toEqual([file])
  expect(files(await app.loaded({ files: 'url' }))[0].url).toMatch(/^http:\/\/localhost\/api\/chat\?file=/)
})

test('a page of large files is shorter, and the rest can be loaded', async () => {
  const app = new App(quiet)
  for (const text of 'ab') await app.tab().sendMessage({ text, files: [fileOf(PDF, 'application/pdf')] })
  const chat = await app.loaded({ pageSize: 4 })
  expect(files(chat)).toHaveLength(1)
  await chat.loadOlder()
  expect(files(chat)).toHaveLength(2)
})
