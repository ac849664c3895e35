import { existsSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { counted, demoChat, start } from './world.ts'

async function twoTurns() {
  const world = await demoChat()
  for (const last of [2, 3]) {
    await world.tab.send(`/count ${last} 0`)
    await world.tab.shows(counted(last))
    await world.tab.status('Idle')
  }
  return world
}

test('edit and resend takes back the rest, a fork keeps what came before, and clear empties the chat', async () => {
  const { tab, page, chat, served } = await twoTurns()
  await tab.button('Edit and resend').last().click()
  await page.getByLabel('Your message').fill('/count 4 0')
  await page.keyboard.press('Enter')
  await expect.poll(tab.items).toEqual(['/count 2 0', counted(2), '/count 4 0', counted(4)])
  await tab.button('Fork from here').first().click()
  await expect.poll(tab.items).toEqual(['/count 2 0', counted(2)])
  expect(tab.chat).not.toBe(chat)
  await tab.menu('Clear…')
  await tab.button('Clear').click()
  await page.getByText('Nothing here yet').waitFor()
  expect((await served.read(chat)).items).toHaveLength(4)
})

test('a fork before a message has that message in its box', async () => {
  const { tab } = await twoTurns()
  await tab.button('Fork before this message').last().click()
  await expect.poll(tab.items).toEqual(['/count 2 0', counted(2)])
  expect(await tab.box.inputValue()).toBe('/count 3 0')
})

test('a chat is renamed, exported, archived and deleted, and another tab is told', async () => {
  const { tab, page, chat, served, open } = await twoTurns()
  const other = await open(chat)
  await tab.menu('Rename…')
  await page.keyboard.type('Two counts')
  await page.keyboard.press('Enter')
  await expect.poll(other.rows).toEqual([expect.stringMatching(/^Two counts/)])

  for (const [label, name, text] of [
    ['Export as Markdown', 'Two-counts.md', '# Two counts'],
    ['Export as JSON', 'Two-counts.json', '"items":['],
    ['Export for Claude Code', 'Two-counts.jsonl', '"parentUuid"'],
  ]) {
    const [download] = await Promise.all([page.waitForEvent('download'), tab.menu(label)])
    expect(download.suggestedFilename()).toBe(name)
    expect(readFileSync(await download.path(), 'utf8')).toContain(text)
  }

  await tab.menu('Archive')
  await expect.poll(tab.rows).toEqual([])
  await tab.button('Archived chats').click()
  await expect.poll(tab.rows).toHaveLength(1)
  await tab.menu('Delete…')
  await tab.button('Delete').click()
  await expect.poll(other.alerts).toMatch(/^This chat is gone/)
  await expect.poll(() => tab.chat).toBe(null)
  expect(existsSync(served.file(chat))).toBe(false)
})

test('the list marks chats that work or need you as that changes, and filters by project', async () => {
  const { served, open } = await start()
  const here = await served.create('demo')
  const { id: there } = await served.api('/chats', { agent: 'demo', cwd: `${served.env.HOME}/data` })
  const tab = await open()
  await expect.poll(tab.rows).toHaveLength(2)
  await served.send(here, '/count 100000 20')
  await served.send(there, '/question')
  await expect
    .poll(async () => (await tab.rows()).sort())
    .toEqual([expect.stringMatching(/Working$/), '/question Demo · data Needs you'])
  await tab.page.getByLabel('Project').selectOption('data')
  await served.api(`/chats/${there}/stop`, {})
  await expect.poll(tab.rows).toEqual(['/question Demo · data'])
})

test('the keyboard alone starts a chat, approves, renames, searches and opens the journal', async () => {
  const tab = await (await start()).open()
  const { page } = tab
  const { keyboard } = page
  const focused = () => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent)
  const tabTo = async (name: string) => {
    for (let presses = 0; presses < 30 && (await focused()) !== name; presses++) await keyboard.press('Shift+Tab')
    expect(await focused()).toBe(name)
    expect(await page.evaluate(() => getComputedStyle(document.activeElement).outlineStyle)).toBe('solid')
  }
  await expect.poll(focused).toBe('Message')
  await keyboard.type('zebracorn\n')
  await tab.status('Needs you')
  await tabTo('Allow')
  await keyboard.press('Enter')
  await tab.status('Idle')
  await expect.poll(focused).toBe('Message')

  await tabTo('Chat actions')
  await keyboard.press('Enter')
  await expect.poll(focused).toBe('Rename…')
  await keyboard.press('ArrowUp')
  expect(await focused()).toBe('Delete…')
  await keyboard.press('Home')
  await keyboard.press('Enter')
  await keyboard.type('By keyboard\n')
  await expect.poll(() => page.title()).toBe('By keyboard · Inkfirst')
  await expect.poll(focused).toBe('Chat actions')

  await keyboard.press('Control+j')
  await page.getByRole('complementary', { name: 'Journal' }).waitFor()
  await keyboard.press('Control+Shift+O')
  await expect.poll(() => tab.chat).toBe(null)
  await page.getByRole('radiogroup').waitFor()
  await keyboard.press('Control+k')
  await keyboard.type('zebracorn')
  await page.locator('.snippet').first().waitFor()
  await keyboard.press('ArrowDown')
  await keyboard.press('Enter')
  await page.locator('.item[aria-current]').waitFor()
})

test('on a dark phone nothing overflows or moves, and the list and journal are drawers', async () => {
  const phone = { viewport: { width: 360, height: 740 }, colorScheme: 'dark', reducedMotion: 'reduce' }
  const { tab, page } = await demoChat(undefined, phone)
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor)
  await tab.send(`${'unbroken'.repeat(30)} word`)
  await tab.status('Needs you')
  const overflowing = await page.$$eval('main :is(button, .bubble, .prompt, .tool)', (all) =>
    all.filter((one) => one.getBoundingClientRect().right > innerWidth || one.getBoundingClientRect().left < 0),
  )
  expect(overflowing).toEqual([])
  expect(await page.evaluate(() => document.getAnimations().length)).toBe(0)
  await tab.button('Journal').click()
  await page.getByRole('dialog', { name: 'Journal' }).getByText('Synced to disk').waitFor()
  await page.keyboard.press('Escape')

  await tab.button('Chats').click()
  const dark = await background()
  await tab.button('Theme: system').click()
  expect(await background()).not.toBe(dark)
  await page.locator('.row').click()
  await page.getByRole('dialog').waitFor({ state: 'detached' })
  await tab.status('Needs you')
})
