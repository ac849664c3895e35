import { execFileSync } from 'node:child_process'
import { anthropic, claudeEnv, codexEnv, inOrder, openai, scratch, Served, startModel, TOKEN } from '@inkfirst/lab'
import { chromium } from 'playwright-core'
import { expect, onTestFinished, test } from 'vitest'

async function open(changes = {}, ...replies) {
  const home = scratch()
  const [claude, codex] = await Promise.all([anthropic, openai].map((api) => startModel(api, inOrder(...replies))))
  const env = { ...claudeEnv(home, claude), ...codexEnv(home, codex), ...changes }
  const served = await Served.start(env)
  const browser = await chromium.launch({
    executablePath: execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
  })
  onTestFinished(() => browser.close())
  const page = await browser.newPage()
  await page.goto(`${served.url}/#token=${TOKEN}`)
  const send = async (text: string) => {
    await page.getByLabel('Message').fill(text)
    await page.keyboard.press('Enter')
  }
  const items = () => page.locator('#items > *').allInnerTexts()
  const status = (text: string) => expect.poll(() => page.getByRole('status').innerText()).toBe(text)
  return { served, page, send, items, status }
}

test('the tour streams, asks, and shows what was typed as text', async () => {
  const { page, send, items, status } = await open()
  await send('<img src=x> <b>bold</b>')
  await page.getByRole('button', { name: 'Allow', exact: true }).click()
  await status('idle')
  expect(await items()).toEqual([
    '<img src=x> <b>bold</b>',
    'Thinking',
    expect.stringMatching(/^I am the scripted/),
    'count_words (done)',
    expect.stringMatching(/Answer: allow/),
    expect.stringMatching(/^Now send/),
  ])
  expect(page.url()).not.toContain(TOKEN)
})

test('a reply goes on across a reload, and Stop puts its note below the text', async () => {
  const { page, send, items, status } = await open()
  await send('/count 100000 10')
  await expect.poll(items).toContainEqual(expect.stringMatching(/^1 2 3 /))
  await page.reload()
  await page.getByRole('button', { name: 'Stop' }).click()
  await status('idle')
  const [, text, note] = await items()
  expect(
    text
      .trim()
      .split(' ')
      .every((word, index) => Number(word) === index + 1),
  ).toBe(true)
  expect(note).toMatch(/you stopped/)
})

test('an open page outlasts a killed server, and keeps what it showed', async () => {
  const { served, page, send, items, status } = await open()
  await send('/count 100000 10')
  await expect.poll(items).toContainEqual(expect.stringMatching(/^1 2 3 /))
  await served.kill()
  await page.getByRole('alert').waitFor()
  const [, shown] = await items()
  await served.start()
  await status('idle')
  expect(await items()).toEqual(['/count 100000 10', expect.stringContaining(shown), 'Interrupted before it finished.'])
})

test.each(['claude', 'codex'])('a chat with %s runs from the page', async (agent) => {
  const { page, send, items } = await open({}, [{ text: ['Hello from ', 'the model.'] }])
  await page.getByLabel('Agent').selectOption(agent)
  await page.getByRole('button', { name: 'New chat' }).click()
  await page.waitForURL(/chat=/)
  await send('Hello')
  await expect.poll(items).toEqual(['Hello', 'Hello from the model.'])
})

test('with Claude signed out and no Codex, the page says what to do', async () => {
  const { page } = await open({ ANTHROPIC_API_KEY: '', PATH: scratch() })
  await expect
    .poll(() => page.locator('#problems').innerText())
    .toMatch(/Claude Code is not signed in\. Sign in by[^]*Codex.*install/i)
})

test('a search lists its hits, and a hit opens its chat', async () => {
  const { served, page, items } = await open()
  const chat = await served.create('demo')
  await served.send(chat, 'Where is the zebracorn?')
  await page.getByLabel('Search').fill('ZEBRACORN where')
  await page.keyboard.press('Enter')
  await page.getByRole('link', { name: 'Where is the zebracorn?' }).first().click()
  await expect.poll(items).toContain('Where is the zebracorn?')
})
