import { existsSync, readFileSync, statSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { linesOf } from '@inkfirst/lab'
import { expect, onTestFinished, test, vi } from 'vitest'
import { newSessionId } from '../../src/session-id.ts'
import { claudeImporter } from '../../src/importer/index.ts'
import { call, command, type Line, OldChat, result, text, user } from './old-chat.ts'

const listed = async (chat: OldChat) => (await chat.withHost((host) => host.list())).chats

test('a transcript is listed without being copied, under the id that it keeps, and is never touched', async () => {
  const chat = new OldChat([command('/clear'), user('Fix the build'), text('Done', { cwd: '/project/deeper' })])
  const source = () => [readFileSync(chat.path), statSync(chat.path).mtimeMs]
  const before = source()
  const [old] = await listed(chat)
  expect(old).toMatchObject({ title: 'Fix the build', agent: 'claude', cwd: '/project', status: 'idle', old: true })
  expect(existsSync(join(chat.home, 'chats'))).toBe(false)

  await chat.withHost((host) => host.send(old!.id, { id: 'send', text: 'Thanks' }))
  expect(await listed(chat)).toMatchObject([{ id: old!.id, title: 'Fix the build', cwd: '/project' }])
  expect(source()).toEqual(before)
})

test('old chats are looked for under CLAUDE_CONFIG_DIR', async () => {
  const chat = new OldChat([user('hi')])
  vi.stubEnv('CLAUDE_CONFIG_DIR', chat.configDir)
  onTestFinished(() => void vi.unstubAllEnvs())
  expect(await claudeImporter().list()).toMatchObject([{ path: chat.path }])
})

test('a session that a host started is not listed', async () => {
  expect(await listed(new OldChat([user('hi')], newSessionId()))).toEqual([])
})

const hello = user('hello')
const summary = (leafUuid: string) => ({ type: 'summary', summary: 'Summary', leafUuid })
const byModel = { type: 'ai-title', aiTitle: 'By model' }
const byUser = (customTitle: string) => ({ type: 'custom-title', customTitle })

test.each<[string, Line[], string]>([
  ['a summary written after its line', [hello, summary(hello.uuid)], 'Summary'],
  ['a summary written before its line', [summary(hello.uuid), hello], 'Summary'],
  ["another session's summary", [summary('elsewhere'), hello], 'hello'],
  ["a model's title and a summary", [hello, byModel, summary(hello.uuid)], 'By model'],
  ["the user's titles and a model's", [hello, byUser('First'), byUser('Second'), byModel], 'Second'],
  ['a title at the end of a long file', [hello, text('x'.repeat(200_000)), byModel], 'By model'],
  ['thousands of lines before the first message', [...Array<Line>(3000).fill(summary('elsewhere')), hello], 'hello'],
  ['an emoji at the length limit', [user(`${'x'.repeat(78)}😀😀😀`)], `${'x'.repeat(78)}😀…`],
  ['half an emoji', [hello, byUser('cut \ud83d')], 'cut \ufffd'],
])('with %s, the title is the same before and after the import', async (_, lines, title) => {
  const chat = new OldChat(lines)
  expect([(await listed(chat))[0]!.title, (await chat.read()).title]).toEqual([title, title])
})

test('a long transcript with a 16 MB line imports whole, and its checkpoints add under 10%', async () => {
  const turn = (n: number) => [user(`ask ${n}`), call(`t${n}`), result(`t${n}`, 'x'.repeat(500)), text(`answer ${n}`)]
  const chat = new OldChat(Array.from({ length: 1500 }, (_, n) => turn(n)).flat())
  const { id } = await chat.withHost((host, id) => host.read(id))
  const file = join(chat.home, 'chats', `${id}.jsonl`)
  const checkpoints = linesOf(file).filter(({ type }) => type === 'segment_sealed')
  expect(checkpoints.length).toBeGreaterThan(30)
  expect(JSON.stringify(checkpoints).length).toBeLessThan(statSync(file).size / 11)

  chat.append([call('big'), result('big', 'é'.repeat(8_000_000)), text('end')])
  const items = await chat.withHost(async (host) => {
    const lengths = []
    for await (const item of (await host.export(id)).items()) lengths.push(item.text.length)
    return lengths
  })
  expect([items.length, ...items.slice(-2)]).toEqual([4502, 8_000_000, 3])
})

test('a transcript of 2 GB is listed from its two ends', async () => {
  const chat = new OldChat([user('hello')])
  truncateSync(chat.path, 2e9)
  chat.append(['\n', { type: 'custom-title', customTitle: 'At the end' }])
  const bytesRead = () => Number(/rchar: (\d+)/.exec(readFileSync('/proc/self/io', 'utf8'))![1])
  const before = bytesRead()
  expect(await listed(chat)).toMatchObject([{ title: 'At the end' }])
  expect(bytesRead() - before).toBeLessThan(1e6)
})
