import { randomUUID } from 'node:crypto'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { textContent } from '@inkfirst/core'
import { anthropic, clearedEnv, scratch, startModel } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { demoChat, seed, start } from './world.ts'

async function showing(...events) {
  const env = clearedEnv(scratch())
  const { id } = await seed(env, ...events)
  const world = await start(env)
  const tab = await world.open(id)
  await tab.status('Idle')
  return { ...world, tab, page: tab.page }
}

const call = (key: string, more = {}) => ({ type: 'tool_call', key, name: key, input: {}, ...more })
const result = (key: string, text: string, more = {}) => ({
  type: 'tool_result',
  key,
  content: textContent(text),
  ...more,
})

test('Markdown is drawn, with highlighted code', async () => {
  const { page } = await showing(
    '# Title\n\n**bold** &amp; `&amp;` [far][ref]\n\n- [x] done\n\n| a |\n|--:|\n| 1 |\n\n```js\nconst a = 1\n```\n\n[ref]: https://example.com/',
  )
  await page.locator('.markdown .hljs-keyword').waitFor()
  const texts = (selector: string) => page.locator(`.markdown :is(${selector})`).allInnerTexts()
  expect(await texts('h2, p, li, td, pre')).toEqual(['Title', 'bold & &amp; far', 'done', '1', 'const a = 1'])
  expect(await texts('strong, a[href="https://example.com/"][rel*=noopener]')).toEqual(['bold', 'far'])
  expect(await page.getByRole('checkbox').isChecked()).toBe(true)
})

test('what an agent writes stays text, under a strict CSP', async () => {
  const html = '<script>document.title = "ran"</script>\n\nSee <img src="/icon" onerror="document.title = 1"> there'
  const links =
    '[a](javascript:void(0)) [b](JaVa&#115;cript:void(0)) [c](data:text/html,x) <javascript:void(0)> [d](/api)'
  const { tab, page, served } = await showing(
    `${html}\n\n${links}\n\n![far](http://127.0.0.1/far.png)`,
    call('shell'),
    result('shell', '\x1b[31mred\x1b[0m \x1b]0;title\x07<i>plain</i>'),
  )
  await tab.button(/shell/).click()
  await tab.shows('shell Done red <i>plain</i>')
  await tab.shows(/^<script>document.title = "ran"<\/script> See <img src="\/icon" onerror/)
  expect(await page.locator('.item :is(script, img, i)').count()).toBe(0)
  expect(await page.locator('.item a').allInnerTexts()).toEqual(['[Image: far]'])
  const policy = (await fetch(served.url)).headers.get('content-security-policy')
  expect(policy).toMatch(/default-src 'none'.*require-trusted-types-for 'script'/)
  expect(policy).not.toMatch(/unsafe|\*|http/)
})

test('a long output is fetched whole on request, and a diff is numbered and totalled', async () => {
  const diff = '--- a.sql\n+++ a.sql\n@@ -7,2 +7,2 @@\n--- a comment\n+select 1\n same\n'
  const { tab, page } = await showing(
    call('long'),
    result('long', `${'line\n'.repeat(5000)}the end`),
    call('edit'),
    result('edit', '', { diff }),
  )
  await tab.shows(/^edit a\.sql \+1 −1 Done/)
  const lines = await page.$$eval('.diff [data-line]', (all) =>
    all.map((one) => `${one.dataset.line} ${one.className}`),
  )
  expect(lines).toEqual(['7 removed', '7 added', '8 same'])
  await tab.button(/long/).click()
  expect(await page.getByLabel('Output').innerText()).not.toContain('the end')
  await tab.button('Show all 25,007 characters').click()
  await tab.shows(/the end$/)
})

test('a call that an import left without a result is not shown as running', async () => {
  const env = clearedEnv(scratch())
  const content = [{ type: 'tool_use', id: 'call', name: 'Bash', input: { command: 'sleep 9' } }]
  const lines = [
    { type: 'user', uuid: 'a', parentUuid: null, message: { role: 'user', content: 'Wait' } },
    { type: 'assistant', uuid: 'b', parentUuid: 'a', message: { id: 'reply', role: 'assistant', content } },
  ]
  const folder = join(env.HOME, '.claude', 'projects', 'old')
  mkdirSync(folder, { recursive: true })
  writeFileSync(join(folder, `${randomUUID()}.jsonl`), lines.map((line) => `${JSON.stringify(line)}\n`).join(''))
  const { served, open } = await start(env)
  const tab = await open((await served.api('/chats')).chats[0].id)
  await expect.poll(tab.items).toEqual(['Wait', 'Bash sleep 9 No result yet'])
})

test("parallel subagents' items stand under their own calls, and fold away", async () => {
  const say = (parent: string, text: string) => ({ type: 'text', parent, text })
  const { tab } = await showing(
    call('A'),
    call('B'),
    say('B', 'b1'),
    say('A', 'a1'),
    say('B', 'b2'),
    result('A', ''),
    result('B', ''),
  )
  const [a, b] = ['A Done Subagent · 1 step', 'B Done Subagent · 2 steps']
  await expect.poll(tab.items).toEqual(['Go on', a, 'a1', b, 'b1', 'b2'])
  await tab.button('Subagent · 2 steps').click()
  await expect.poll(tab.items).toEqual(['Go on', a, 'a1', b])
})

test('the journal panel shows lines as they land, which are synced, and the mirrors, which it rebuilds', async () => {
  const { tab, page, served, chat } = await demoChat()
  await tab.button('Journal').click()
  await tab.send('/count 100000 10')
  await expect.poll(() => page.locator('.lines .unsynced').count()).toBeGreaterThan(0)
  await tab.button('Stop').click()
  const { seq } = (await served.status(chat, 'idle')).state
  await expect
    .poll(() => page.locator('.gauges').innerText())
    .toMatch(new RegExp(`^Written\\s+${seq.toLocaleString('en')}\\s.*power cut$`, 's'))
  expect(await page.locator('.lines .synced .structural').allInnerTexts()).toEqual(
    expect.arrayContaining(['stop', 'turn_end']),
  )

  await Promise.all([page.waitForResponse((response) => response.status() === 202), tab.button('Rebuild').click()])
  await expect
    .poll(() => page.getByLabel('Mirrors').innerText())
    .toMatch(/filled again from the journals\.\s+SQLite.*Up to date.*Chroma.*Off/s)
})

test('when Chroma is down, the journal panel and the search both say why', async () => {
  // It answers 404 to all that Chroma is asked.
  const down = await startModel(anthropic)
  const { tab, page } = await demoChat(undefined, {}, ['--chroma-url', down.url])
  await tab.send('/subagent')
  await tab.button('Journal').click()
  const why = await page.locator('.mirrors small.error').innerText()
  await page.getByLabel('Search').fill('subagent')
  await expect.poll(() => page.locator('.listing').innerText()).toContain(`keyword hits only. ${why}`)
  await expect.poll(tab.rows).toContainEqual(expect.stringContaining('/subagent'))
})
