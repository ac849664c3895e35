import { expect, test } from 'vitest'
import { start } from './world.ts'

// A test can't click a notification or hide a tab, so the page's `Notification` and `document.hidden` are stand-ins.

function standIns(answer) {
  Object.defineProperty(document, 'hidden', { get: () => globalThis.isHidden ?? false })
  globalThis.shown = []
  globalThis.Notification = class {
    static get permission() {
      return localStorage.permission ?? 'default'
    }
    static requestPermission = async () => (localStorage.permission = answer)
    constructor(title, { body }) {
      globalThis.shown.push(Object.assign(this, { text: `${title}: ${body}` }))
    }
    close() {
      this.isClosed = true
    }
  }
}

async function world(answer = 'granted') {
  const { served, context, open } = await start()
  await context.addInitScript(standIns, answer)
  const create = async (title) => (await served.api('/chats', { agent: 'demo', title })).id
  const [here, there] = [await create('Here'), await create('There')]
  const visit = async (chat) => {
    const tab = await open(chat)
    await tab.status('Idle')
    return tab
  }
  const notifications = async () => {
    const read = () => globalThis.shown.map(({ text, isClosed }) => (isClosed ? `(${text})` : text))
    return (await Promise.all(context.pages().map((page) => page.evaluate(read)))).flat()
  }
  return { served, visit, here, there, notifications, tab: await visit(here) }
}

const titled = (tab, title) => expect.poll(() => tab.page.title()).toBe(title)
const bell = (tab) => tab.button(/^Notify me/)

const setHidden = (tab, isHidden) =>
  tab.page.evaluate((isHidden) => {
    globalThis.isHidden = isHidden
    document.dispatchEvent(new Event('visibilitychange'))
  }, isHidden)

test('the title says that another chat needs an answer or has finished, and no permission is asked for', async () => {
  const { served, tab, there, notifications } = await world()
  await served.send(there, 'Tour')
  await titled(tab, '(1) Needs you · Here · Inkfirst')
  await tab.page.reload()
  await titled(tab, '(1) Needs you · Here · Inkfirst')
  const { items } = await served.read(there)
  await served.api(`/chats/${there}/prompts/${items.at(-1).id}`, { decision: 'allow' })
  await titled(tab, '(1) Finished · Here · Inkfirst')
  await tab.page.getByRole('link', { name: /There.*Finished/ }).click()
  await titled(tab, 'There · Inkfirst')
  await expect.poll(async () => (await tab.rows()).join()).not.toContain('Finished')
  expect([await notifications(), await tab.page.evaluate(() => Notification.permission)]).toEqual([[], 'default'])
})

test('several tabs give one notification, a click on it opens the chat, and it goes with the answer', async () => {
  const { served, tab, visit, here, there, notifications } = await world()
  await bell(tab).click()
  const other = await visit(here)
  await served.send(there, 'Tour')
  for (const one of [tab, other]) await titled(one, '(1) Needs you · Here · Inkfirst')
  expect(await notifications()).toEqual(['There: The agent needs your answer.'])
  await served.api(`/chats/${there}/stop`, {})
  await expect.poll(notifications).toEqual(['(There: The agent needs your answer.)'])

  await tab.page.close()
  await served.send(there, '/count 20 50')
  await expect.poll(notifications).toEqual(['There: The agent has finished.'])
  await other.page.evaluate(() => globalThis.shown[0].onclick())
  await titled(other, 'There · Inkfirst')
})

test('a chat is news only while no tab has it in view', async () => {
  const { served, tab, visit, here, there, notifications } = await world()
  await bell(tab).click()
  const other = await visit(there)
  await other.send('/count 2 0')
  await other.shows('1 2')
  await other.status('Idle')

  await setHidden(tab, true)
  await served.send(here, '/count 2 0')
  await titled(tab, '(1) Finished · Here · Inkfirst')
  expect(await notifications()).toEqual(['Here: The agent has finished.'])
  await setHidden(tab, false)
  await titled(other, 'There · Inkfirst')
  expect(await notifications()).toEqual(['(Here: The agent has finished.)'])
})

test('the bell says so if the browser refuses notifications', async () => {
  const { tab } = await world('denied')
  await bell(tab).click()
  await expect.poll(tab.alerts).toMatch(/does not allow notifications/)
  expect(await bell(tab).getAttribute('aria-pressed')).toBe('false')
})
