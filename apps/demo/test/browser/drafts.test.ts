import { expect, test } from 'vitest'
import { demoChat } from './world.ts'

test('an edit to a message that leaves the queue meanwhile goes to the message box', async () => {
  const { tab, page, served, chat } = await demoChat()
  await tab.send('Tour')
  await tab.send('/count 2 0')
  const { items } = await served.status(chat, 'waiting')
  await page.locator('.queue').getByRole('button', { name: 'Edit' }).click()
  await page.getByLabel('Your message').fill('/count 3 0')
  await served.api(`/chats/${chat}/prompts/${items.at(-1).id}`, { decision: 'deny' })
  await served.status(chat, 'idle')
  await tab.button('Save').click()
  await expect.poll(() => tab.box.inputValue()).toBe('/count 3 0')
})

test('a message that is being retried can still be stopped after a visit to another chat', async () => {
  const { tab, page, served, chat } = await demoChat()
  await page.route('**/messages', (route) => route.abort())
  await tab.send('/count 2 0')
  await page.getByText('Retrying').waitFor()
  await page.keyboard.press('Control+Shift+O')
  await page.getByText('What shall we work on?').waitFor()
  await page.goBack()
  await tab.button(/^Stop/).click()
  await tab.button('Discard').click()
  await page.unroute('**/messages')
  await tab.send('/count 1 0')
  expect((await served.status(chat, 'idle')).items.map(({ text }) => text)).not.toContain('/count 2 0')
})

test('two tabs of one chat have one draft, so neither erases what the other typed', async () => {
  const { tab, open, chat } = await demoChat()
  const other = await open(chat)
  await other.status('Idle')
  await other.box.fill('half a thought')
  await expect.poll(() => tab.box.inputValue()).toBe('half a thought')
})

test('a tab does not save a draft that it only heard of, which could undo what was typed or sent since', async () => {
  const { tab, page, open, chat } = await demoChat()
  const other = await open(chat)
  await other.status('Idle')
  const writes = await page.evaluateHandle(() => {
    const calls = []
    Storage.prototype.setItem = Storage.prototype.removeItem = (key) => void calls.push(key)
    return calls
  })
  for (const text of ['half a thought', '']) {
    await other.box.fill(text)
    await expect.poll(() => tab.box.inputValue()).toBe(text)
  }
  expect(await writes.jsonValue()).toEqual([])
})
