import { execFileSync } from 'node:child_process'
import { anthropic, claudeEnv, inOrder, scratch, Served, startModel, TOKEN } from '@inkfirst/lab'
import { chromium } from 'playwright-core'
import { expect, onTestFinished, test } from 'vitest'

async function open(changes = {}, ...replies) {
  const env = { ...claudeEnv(scratch(), await startModel(anthropic, inOrder(...replies))), ...changes }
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

test('a chat with Claude runs from the page', async () => {
  const { page, send, items } = await open({}, [{ text: ['Hello from ', 'the model.'] }])
  await page.getByLabel('Agent').selectOption('claude')
  await page.getByRole('button', { name: 'New chat' }).click()
  await page.waitForURL(/chat=/)
  await send('Hello')
  await expect.poll(items).toEqual(['Hello', 'Hello from the model.'])
})

test('with Claude signed out, the page says what to do', async () => {
  const { page } = await open({ ANTHROPIC_API_KEY: '' })
  await expect.poll(() => page.locator('#problems').innerText()).toMatch(/Claude Code is not signed in\. Sign in by/)
})
