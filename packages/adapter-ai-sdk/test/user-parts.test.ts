import { expect, test, vi } from 'vitest'
import { agentWith, PROVIDERS, serve } from './providers.ts'
import { App, END, PNG, puppetTurn } from './setup.ts'
import { sent } from './turns.ts'

const file = (filename, mediaType, bytes) => {
  return { type: 'file', filename, mediaType, url: `data:${mediaType};base64,${Buffer.from(bytes).toString('base64')}` }
}
const LINK = 'https://files.invalid/cat.png'
const parts = [
  file('notes.csv', 'text/csv', '\ufeffname,city\r\nZoë,🙂\n\n'),
  { type: 'text', text: 'Look at these' },
  file('dot.png', 'image/png', Buffer.from(PNG, 'base64')),
  { type: 'file', filename: 'cat.png', mediaType: 'image/png', url: LINK },
  { type: 'data-selection', id: 's', data: { rows: ['for the app alone'] } },
  { type: 'text', text: ' ' },
  file('empty.ts', 'application/octet-stream', ''),
  { type: 'text', text: 'and say why', providerMetadata: { app: { quoted: true } } },
]

test.each(PROVIDERS)(
  "a user's parts come back as they were sent, no link is fetched, and $name takes every turn",
  async (provider) => {
    const { server, settings } = await serve(provider, [])
    const app = new App(agentWith(() => settings))
    const fetched = vi.spyOn(globalThis, 'fetch')
    const chat = app.tab()
    await chat.sendMessage({ parts, metadata: { page: 3 } })
    await chat.regenerate()
    await app.journal.restart()
    await chat.sendMessage({ parts: [parts[4]] })
    expect(chat.error).toBeUndefined()

    const fork = await app.journal.host.fork('chat')
    for (const id of ['chat', fork.id]) {
      const tab = app.tab({ id })
      await tab.resumeStream()
      const [first, second] = tab.messages.filter(({ role }) => role === 'user')
      expect([first.parts, first.metadata.page, second.parts]).toEqual([parts, 3, [parts[4]]])
    }
    expect(server.requests).toHaveLength(3)
    for (const request of server.requests.map(sent)) {
      for (const words of ['notes.csv', 'Zoë', LINK, PNG, 'and say why']) expect(request).toContain(words)
      expect(request).not.toContain('for the app alone')
    }
    expect(new Set(fetched.mock.calls.map(([url]) => new URL(url).origin))).toEqual(new Set([server.url]))
    expect((await app.journal.host.summary('chat')).title).toMatch(/^Look at these/)
    expect(app.journal.text(), 'no line has a file twice').not.toMatch(/iVBORw0K.*iVBORw0K|Zoë.*Zoë/)
  },
)

test('a message keeps its parts while it waits, and when it runs', async () => {
  const { app, chat, emit, puppet } = await puppetTurn()
  void chat.sendMessage({ parts })
  await expect.poll(async () => (await app.journal.host.read('chat')).queue).toHaveLength(1)
  const shown = async () => {
    const { messages } = await (await app.options().fetch('http://localhost/?chat=chat', app.options())).json()
    return messages.findLast(({ role }) => role === 'user')
  }
  expect(await shown()).toMatchObject({ parts, metadata: { delivery: 'waiting' } })
  emit(END)
  await expect.poll(() => puppet.sent).toHaveLength(2)
  expect(await shown()).toMatchObject({ parts, metadata: { delivery: 'pending' } })
})

test.each([
  file('a.zip', 'application/zip', [0x50, 0x4b, 0xff, 0]),
  file('a.mp3', 'audio/mpeg', [0xff, 0xfb]),
  file('a.mp4', 'video/mp4', [0, 0, 0, 24]),
  file('a.heic', 'image/heic', [0, 0, 0, 24]),
  file('empty.png', 'image/png', []),
  { type: 'file', filename: 'broken.png', url: 'data:image/png;base64,%%' },
  { type: 'file', filename: 'local.png', url: 'blob:x' },
])('$filename, which no model could read, is refused by its name', async (part) => {
  const { chat } = await puppetTurn()
  await chat.sendMessage({ parts: [part] })
  const message = expect.stringMatching(`^"${part.filename}" (is not a PNG|must be a base64 data URL)`)
  expect(chat.error).toMatchObject({ code: 'invalid_input', message })
})
