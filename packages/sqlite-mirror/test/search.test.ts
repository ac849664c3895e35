import { join } from 'node:path'
import { scratch } from '@inkfirst/lab'
import fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { sqliteMirror } from '../src/index.ts'

async function holding(...items) {
  const mirror = sqliteMirror(join(scratch(), 'mirror.sqlite'))
  onTestFinished(() => mirror.close())
  const rows = items.map((item, id) => ({ id, kind: 'text', ...(typeof item === 'string' ? { text: item } : item) }))
  await mirror.apply('chat', { items: rows, cursor: '1' })
  return (text: string) => mirror.search({ text })
}

test.each([
  ['see src/foo-bar.ts:12 there', ['foo-bar.ts:12', 'foo-bar', 'bar.ts', '(foo-bar.ts)'], ['bar-foo', 'foo-bar.ts:13']],
  [
    'this AND that, or "NOT" near',
    ['AND', 'NOT', 'this AND', 'OR', '"not', 'NEAR(', 'that this'],
    ['"that this"', 'this OR other'],
  ],
  [
    'Un café à Łódź, Straße, İstanbul',
    ['cafe', 'CAFÉ', 'cafe\u0301', 'lodz', 'strasse', 'STRAẞE', 'istanbul'],
    ['cafes'],
  ],
  ['plain naive resume', ['naïve', 'RÉSUMÉ', 'ｎａｉｖｅ'], []],
  ['Привет, ΟΔΥΣΣΕΥΣ, ёлка', ['привет', 'οδυσσευς', 'Οδυσ', 'елка'], []],
  [
    'call getUserName or HTTPServer',
    ['getUserName', 'getusername', 'user name', 'UserName', 'getUser', 'get_user_name', 'server'],
    ['nameUser'],
  ],
  ['max_retry_count', ['max_retry_count', 'retry', 'maxRetryCount', 'MAX_RETRY'], []],
  ['数据库连接失败了', ['连接', '库', '数据库连接', '失败 数据'], ['接连']],
  ['ファイルをsaveしてください', ['ファイル', 'ﾌｧｲﾙ', 'save', 'ください'], ['ファイト']],
  ['데이터베이스를 저장했습니다', ['데이터베이스', '저장'], ['장저']],
  ['ภาษาไทยง่ายมาก हिन्दी भाषा', ['ไทย', 'हिन्दी'], ['हिंसा']],
  ['ship it🚀 now ❤️', ['🚀', 'it', '❤'], ['🎉']],
  ['migrations are running', ['migrat', 'migration run'], ['"migrat"', 'mi', 'igration']],
])('in %j it finds %j, and not %j', async (text, found, missed) => {
  const search = await holding(text, 'something else')
  const results = await Promise.all(
    [...found, ...missed].map(async (query) => [query, (await search(query)).map(({ item }) => item)]),
  )
  expect(results).toEqual([...found.map((query) => [query, [0]]), ...missed.map((query) => [query, []])])
})

test('whatever is typed is a valid query, and a text with a word in it finds itself', async () => {
  const piece = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 6 }),
    fc.constantFrom('"', '*', ' AND ', '(', ':', '^', 'aB', '-', '\0', 'é', '中'),
  )
  const texts = fc
    .sample(fc.array(piece, { maxLength: 6 }), { seed: 1, numRuns: 400 })
    .map((pieces, n) => `w${n}w ${pieces.join('')}`)
  const search = await holding(...texts)
  for (const [id, text] of texts.entries())
    expect(
      (await search(text)).map(({ item }) => item),
      JSON.stringify(text),
    ).toEqual([id])
  expect(await search('word '.repeat(2000))).toEqual([])
})

test("what was said ranks above a tool's output, and a tool is found by its input", async () => {
  const tool = { kind: 'tool', name: 'shell', input: { command: 'cat\nnotes.txt' }, text: 'apples' }
  const search = await holding(
    tool,
    `apples ${'and more '.repeat(30)}`,
    'I like apples',
    ...Array(9).fill('some other words'),
  )
  expect((await search('apples')).map(({ item }) => item).slice(0, 2)).toEqual([2, 0])
  expect(await search('notes.txt')).toEqual([{ chat: 'chat', item: 0, snippet: 'shell cat notes.txt apples' }])
})

test.each(['needle', 'creme brulee', '连接'])(
  'the snippet for %s is around the match, far into a long text',
  async (query) => {
    const filler = 'ﬁlling 😀 '.repeat(5000)
    const search = await holding(`${filler}a NEEDLE in\ncrème brûlée 数据库连接 ${filler}`)
    const [{ snippet }] = await search(query)
    expect(snippet).toMatch(/^….*a NEEDLE in crème brûlée 数据库连接.*…$/)
    expect(snippet.isWellFormed() && snippet.length < 200).toBe(true)
  },
)
