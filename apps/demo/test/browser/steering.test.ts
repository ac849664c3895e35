import { expect, test } from 'vitest'
import { demoChat, PHONE } from './world.ts'

const ON_ITS_WAY = 'The agent hears it at its next step.'

/** A chat whose checklist waits for an approval at its second step. */
async function atWork(options = {}) {
  const world = await demoChat(undefined, { viewport: { width: 1100, height: 1400 }, ...options })
  await world.tab.pick('Model', 'Swift')
  await world.tab.button('Model: Swift').waitFor()
  await world.served.send(world.chat, '/todo')
  await world.tab.status('Needs you')
  await world.tab.button('Steer').waitFor()
  return world
}

test('a message steers by key, by button or from the queue, and a queued one waits for the turn’s end', async () => {
  const { tab } = await atWork()
  await tab.send('/count 2 0')
  await tab.send('promoted')
  await tab.box.fill('by key')
  await tab.box.press('Control+Enter')
  await tab.box.fill('by button')
  await tab.button('Steer').click()
  await expect.poll(tab.waiting).toHaveLength(4)
  await tab.button('Steer with this message').last().click()
  const steering = ['by key', 'by button', 'promoted']
  await expect
    .poll(tab.waiting)
    .toEqual([...steering.map((text) => `Steering ${text} ${ON_ITS_WAY}`), 'Queued /count 2 0'])
  expect(await tab.button('Remove').count()).toBe(1)

  await tab.button('Allow').click()
  await expect
    .poll(async () => (await tab.items()).slice(-9))
    .toEqual([
      ...steering.map((text) => `${text} Steered`),
      'I heard you: “by key” and “by button” and “promoted”.',
      expect.stringMatching(/^3 of 3 done/),
      'test Run the tests Done',
      expect.stringMatching(/^All three steps/),
      '/count 2 0',
      '1 2',
    ])
  expect([await tab.button('Steer').count(), await tab.page.locator('.checklist').count()]).toEqual([0, 1])
})

test('Stop gives back a steering message that the agent has not heard', async () => {
  const { tab } = await atWork()
  await tab.box.fill('unheard')
  await tab.button('Steer').click()
  await expect.poll(tab.waiting).toEqual([`Steering unheard ${ON_ITS_WAY}`])
  await tab.button('Stop').click()
  await expect.poll(() => tab.box.inputValue()).toBe('unheard')
  expect((await tab.items()).join()).not.toContain('unheard')
})

test('on a phone, all the buttons of a running turn fit, and a waiting message has room for its text', async () => {
  const { tab, page } = await atWork(PHONE)
  for (const text of ['one', 'two']) {
    await tab.box.fill(text)
    await tab.button('Queue').tap()
  }
  await expect.poll(tab.waiting).toHaveLength(2)
  const edges = await page.$$eval(':is(.dock, .chat-header) button', (all) =>
    all.map((one) => one.getBoundingClientRect().right),
  )
  expect(Math.max(...edges)).toBeLessThanOrEqual(354)
  expect((await page.locator('.queue-text').first().boundingBox()).width).toBeGreaterThan(280)
  expect(await tab.button(/of 3 done/).innerText()).toContain('Append before showing')
})
