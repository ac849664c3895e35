import { clearedEnv, scratch, Served } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { roundRobin } from './round-robin.ts'
import { browse, counted, STOPPED } from './world.ts'

const MESSAGE = '/count 100000 10'

/** Runs in the page, and notes whatever would give a change of server away, however briefly it shows. */
function watchReply() {
  const row = document.querySelector('.item[data-kind=text]')
  const seen = (globalThis.giveaways = new Set())
  let text = ''
  new MutationObserver(() => {
    const now = row.textContent.trim()
    if (!row.isConnected || !now.startsWith(text)) seen.add('The text was taken away')
    for (const item of document.querySelectorAll('.item:not([data-kind=user])'))
      if (item !== row) seen.add(`Another item: ${item.dataset.kind}`)
    if (row.querySelector('.item-tools')) seen.add('The reply looked finished')
    if (!document.querySelector('.activity')) seen.add('The chat looked idle')
    if (document.querySelector('.to-end')) seen.add('The view left the end')
    for (const alert of document.querySelectorAll('[role=alert]')) seen.add(alert.textContent)
    text = now
  }).observe(document.body, { subtree: true, childList: true, characterData: true })
}

/** The page on two servers behind a proxy. `storeFlags` gives the flags of a fresh store. */
export function deployChecks(storeFlags: () => Promise<string[]>) {
  async function twoServers(...more: string[]) {
    const [env, flags] = [clearedEnv(scratch()), ['--no-semantic', ...more, ...(await storeFlags())]]
    const servers = [await Served.start(env, flags), await Served.start(env, flags)]
    const { open, context } = await browse(await roundRobin(servers))
    const chat = await servers[0].create('demo')
    return { servers, context, chat, tab: await open(chat) }
  }

  /** A tab whose reply is streaming. `owner` is the server that runs it. */
  async function counting(...flags: string[]) {
    const { servers, context, chat, tab } = await twoServers(...flags)
    await tab.send(MESSAGE)
    await tab.shows(/^1 2 3 /)
    const isSecond = (await servers[1].api('/chats?open=true')).chats.length > 0
    const [owner, other] = isSecond ? servers.toReversed() : servers
    const lastNumber = async () => Number((await tab.items()).at(-1).split(' ').at(-1))
    const streamsOn = async () => expect.poll(lastNumber).toBeGreaterThan((await lastNumber()) + 100)
    return { tab, chat, context, owner, other, streamsOn }
  }

  test('a reply streams on, with each number once, while both servers are replaced', { timeout: 120_000 }, async () => {
    const { tab, chat, context, owner, other, streamsOn } = await counting('--drain-ms', '100')
    await tab.page.evaluate(watchReply)
    for (const server of [owner, other]) {
      await server.kill('SIGTERM')
      await streamsOn()
      await server.start()
      await streamsOn()
    }
    expect(await tab.page.evaluate(() => [...globalThis.giveaways])).toEqual([])
    await tab.button('Stop').click()
    await tab.status('Idle')

    // The message may have scrolled out of the DOM by now.
    const reply = async () => (await tab.items()).filter((item) => item !== MESSAGE)
    const pieces = (await owner.read(chat)).items.filter(({ kind }) => kind === 'text')
    const whole = pieces.map(({ text }) => text).join('')
    expect(pieces).toHaveLength(3)
    expect(whole.trim()).toBe(counted(whole.trim().split(' ').length))
    await expect.poll(reply).toEqual([whole.trim(), STOPPED])
    await tab.page.reload()
    await expect.poll(reply).toEqual([whole.trim(), STOPPED])
    expect(await (await other.request(`/chats/${chat}/export?format=md`)).text()).toContain(whole)

    await context.grantPermissions(['clipboard-read', 'clipboard-write'])
    await tab.page.locator('.item[data-kind=text]').getByRole('button', { name: 'Copy' }).click()
    await expect.poll(() => tab.page.evaluate(() => navigator.clipboard.readText())).toBe(whole)
    await tab.button('Fork from here').click()
    await expect.poll(() => tab.chat).not.toBe(chat)
    await expect.poll(reply).toEqual([whole.trim()])
  })

  test('an approval outlasts both servers, and the reply goes on after its answer', { timeout: 120_000 }, async () => {
    const { servers, tab } = await twoServers()
    await tab.send('Three short words')
    await tab.status('Needs you')
    for (const server of servers) await server.kill('SIGTERM')
    for (const server of servers) await server.start()
    await tab.button('Allow').click()
    await tab.shows(/^count_words .* Done$/)
    await tab.shows(/^Now try to lose something.*start it again\.$/)
    await tab.status('Idle')
    await expect.poll(tab.alerts).toBe('')
  })

  test('after a server is killed, a double click on Continue goes on once', { timeout: 120_000 }, async () => {
    const { tab, owner, streamsOn } = await counting('--lease-ms', '3000')
    await owner.kill('SIGKILL')
    await tab.shows('Interrupted before it finished.')
    await owner.start()
    await tab.button('Continue').dblclick()
    await expect.poll(tab.items).toHaveLength(4)
    await streamsOn()
    await tab.button('Stop').click()
    await tab.status('Idle')

    const [message, first, notice, rest, ...after] = await tab.items()
    expect([message, notice, after]).toEqual([MESSAGE, 'Interrupted before it finished.', [STOPPED]])
    expect(`${first} ${rest}`).toBe(counted(Number(rest.split(' ').at(-1))))
    expect([await tab.alerts(), await tab.button('Continue').count()]).toEqual(['', 0])
  })
}
