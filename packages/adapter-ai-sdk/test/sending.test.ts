import { deferred, Puppet } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { App, expectLines, modelAgent, puppetTurn } from './setup.ts'

const actionOf = async (request) => request.method === 'POST' && (await request.clone().json()).action
const actions = ({ bodies }) => bodies.map(({ action }) => action)
const heard = ({ requests }) => requests.map(({ said }) => said.at(-1).text)

test('Stop ends the turn while a send hangs, and earlier sends are tried no more', async () => {
  const { app, chat, done } = await puppetTurn()
  const [onItsWay, answer] = [deferred(), deferred()]
  app.network = async (request) => {
    if ((await actionOf(request)) !== 'send') return app.route(request)
    onItsWay.resolve()
    return answer.promise
  }
  const sends = [chat.sendMessage({ text: 'hangs' }), chat.sendMessage({ text: 'behind' })]
  await onItsWay.promise
  const stopped = chat.stop()
  await expect.poll(() => app.journal.outline()).toEqual(['user: go', 'notice: stopped'])
  await done
  answer.resolve(new Response('', { status: 504 }))
  await Promise.all([stopped, ...sends])
  expect(actions(app)).toEqual(['send', 'send', 'stop', 'stop'])
  expect(chat.error).toMatchObject({ code: 'stopped' })
  await chat.resumeStream()
  await expectLines(chat, 'user: go', 'assistant: [stopped]', 'user: hangs', 'user: behind')
  expect(chat.messages.slice(2).map(({ metadata }) => metadata.delivery)).toEqual(['failed', 'failed'])
})

test('the follow-up of a dropped Stop ends the send before it, and spares the one after', async () => {
  const puppet = new Puppet()
  const app = new App(puppet)
  const chat = app.tab()
  const [onItsWay, dropped] = [deferred(), deferred()]
  let stops = 0
  app.network = async (request) => {
    if ((await actionOf(request)) === 'stop' && ++stops === 1) {
      dropped.resolve()
      throw new TypeError('down')
    }
    onItsWay.resolve()
    return dropped.promise.then(() => app.route(request))
  }
  void chat.sendMessage({ text: 'one' })
  await onItsWay.promise
  const stopped = chat.stop()
  void chat.sendMessage({ text: 'two' })
  await stopped
  await expect.poll(() => puppet.sent.at(-1)).toBe('two')
  expect(actions(app)).toEqual(['send', 'stop', 'stop', 'send'])
  expect(await app.journal.outline()).toEqual(['user: one', 'notice: stopped', 'user: two (open)'])
})

const TRIES = {
  send: [(chat) => chat.sendMessage({ text: 'new' }), 'new'],
  edit: [(chat) => chat.sendMessage({ text: 'new', messageId: chat.messages[0].id }), 'new'],
  regeneration: [(chat) => chat.regenerate(), 'b'],
}
const CASES = Object.keys(TRIES).flatMap((name) => ['arrived', 'was lost'].map((fate) => [name, fate]))

test.each(CASES)('regenerating repeats a failed %s that %s, and it runs once', async (name, fate) => {
  const [attempt, text] = TRIES[name]
  const { agent, server } = await modelAgent([])
  const app = new App(agent)
  const chat = app.tab({ retries: 0 })
  await chat.sendMessage({ text: 'a' })
  await chat.sendMessage({ text: 'b' })
  app.network = async (request) => {
    if (request.method === 'GET') return app.route(request)
    if (fate === 'arrived') await app.route(request).then(() => app.journal.status('idle'))
    throw new TypeError('down')
  }
  await attempt(chat)
  expect(chat.error).toMatchObject({ code: 'unreachable' })
  await chat.resumeStream()
  app.network = app.route
  await chat.regenerate()
  expect(app.bodies.at(-1)).toEqual(app.bodies.at(-2))
  expect(heard(server)).toEqual(['a', 'b', text])
  await chat.regenerate()
  expect(heard(server)).toEqual(['a', 'b', text, text])
})

test('an edit that is refused is not repeated', async () => {
  const { agent, server } = await modelAgent([])
  const chat = new App(agent).tab()
  await chat.sendMessage({ text: 'a' })
  await chat.sendMessage({ text: ' ', messageId: chat.messages[0].id })
  await expectLines(chat, 'user: a', 'assistant: ok')
  await chat.regenerate()
  expect(heard(server)).toEqual(['a', 'a'])
})

test.each(['sent', 'loaded'])(
  'a dropped Stop is retried, and ends the turn of a message that the tab %s',
  async (how) => {
    const { app, chat } = await puppetTurn()
    const tab = how === 'sent' ? chat : app.tab()
    if (how === 'loaded') void tab.resumeStream()
    await expect.poll(() => tab.messages[0]?.role).toBe('user')
    let stops = 0
    app.network = async (request) =>
      (await actionOf(request)) === 'stop' && ++stops <= 2 ? Promise.reject(new TypeError('down')) : app.route(request)
    await tab.stop()
    await app.journal.status('idle')
    expect([stops, await app.journal.outline()]).toEqual([3, ['user: go', 'notice: stopped']])
  },
)

test.each([1, 2])("a retried Stop spares another device's turn that began during try %i", async (during) => {
  const { app, chat, puppet } = await puppetTurn()
  let stops = 0
  app.network = async (request) => {
    if ((await actionOf(request)) !== 'stop') return app.route(request)
    if (++stops === during) {
      puppet.session.reply('done')
      await app.journal.status('idle')
      await app.journal.send('theirs')
    }
    return stops === 1 ? Promise.reject(new TypeError('down')) : app.route(request)
  }
  await chat.stop()
  expect(await app.journal.outline()).toEqual(['user: go', 'text: done', 'user: theirs (open)'])
})
