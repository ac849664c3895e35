import { expect, test } from 'vitest'
import { call, jsonl, line, OldChat, outlineOf, result, text, user } from './old-chat.ts'

const [one, two, three] = [user('one'), text('two'), user('three')].map((each) => JSON.stringify(each)) as [
  string,
  string,
  string,
]
const NULS = '\0'.repeat(500)

test.each([
  ['a byte order mark', `\ufeff${one}\n${two}\n${three}\n`],
  ['CRLF', `${one}\r\n${two}\r\n${three}\r\n`],
  ['blank lines', `\n${one}\n\n \t\n${two}\n${three}\n\n`],
  ['no last newline', `${one}\n${two}\n${three}`],
  ['whole records glued together', `${one}${two} ${three}\n`],
])('a file with %s gives the same chat', async (_, file) => {
  expect(await outlineOf(file)).toEqual(['user: one', 'text: two', 'user: three'])
})

test.each([
  ['a line of NULs', `${one}\n${NULS}\n${two}\n${three}\n`, 'line 2'],
  ['NULs glued to a record', `${one}\n${NULS}${two}\n${three}\n`, 'line 2'],
  ['a fragment glued to a record', `${one}\n${two.slice(0, 70)}${two}\n${three}\n`, 'line 2'],
  ['a record glued to a fragment', `${one}\n${two}${three.slice(0, 70)}\n${three}\n`, 'line 2'],
  ['a stretch of other text', `${one}\nError\n[1]\n  at main\n${two}\n${three}\n`, 'lines 2 to 4'],
])('a file with %s keeps every record, and says what was skipped', async (_, file, where) => {
  const items = await new OldChat([file], 'broken').items()
  expect(items.map((item) => item.text)).toEqual([
    'one',
    `Skipped what could not be read in ${where} of broken.jsonl.`,
    'two',
    'three',
  ])
})

test('a chat with a long tail of NULs stays listed', async () => {
  const chat = new OldChat([user('one'), '\0'.repeat(300_000)])
  expect((await chat.withHost((host) => host.list())).chats).toMatchObject([{ title: 'one' }])
  expect(await chat.outline()).toEqual(['user: one', 'notice: damage'])
})

test('a copy inside a torn progress line is not taken for a message', async () => {
  const copy = { type: 'assistant', uuid: 'copy', message: { content: 'a copy' } }
  const torn = jsonl([line('progress', { data: { message: copy } })]).slice(0, -3)
  expect(await outlineOf(user('one'), `${torn}\n`, text('two'))).toEqual(['user: one', 'notice: damage', 'text: two'])
})

test('a lost call or result costs only itself, and the history stays valid', async () => {
  const torn = (each: object) => `${JSON.stringify(each).slice(0, 90)}\n`
  const chat = new OldChat([
    user('go'),
    torn(call('a')),
    result('a', 'kept'),
    call('b'),
    torn(result('b')),
    user('next'),
  ])
  expect(await chat.outline()).toEqual([
    'user: go',
    'notice: damage',
    'tool: Bash (interrupted)',
    'notice: damage',
    'notice: output',
    'user: next',
  ])
  expect((await chat.items())[4]!.text).toContain('kept')
  const types = (await chat.history()).map(({ content }) => content.map(({ type }) => type).join())
  expect(types).toEqual(['text', 'tool_use', 'tool_result', 'text'])
})

test.each([
  ['empty', ''],
  ['prose', 'Dear diary\n'],
  ['other JSON lines', '{"type":"user","name":"Ana"}\n{"message":"hi"}\n'],
  ['summaries alone', '{"type":"summary","summary":"Old"}\n'],
])('a file that is %s is not listed, and importing it says that it is no transcript', async (_, file) => {
  const chat = new OldChat([file])
  await chat.withHost(async (host) => {
    expect((await host.list()).chats).toEqual([])
    const results = []
    for await (const each of host.import([chat.path])) results.push(each)
    const message = expect.stringContaining(`${chat.path} is no claude transcript`)
    expect(results).toMatchObject([{ error: { code: 'not_a_transcript', message } }])
  })
})
