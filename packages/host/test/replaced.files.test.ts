import { copyFileSync, existsSync, renameSync, rmSync } from 'node:fs'
import { Puppet, TestChat, watchFsyncs } from '@inkfirst/lab'
import { describe, expect, test, vi } from 'vitest'
import { delta, puppetChat } from './setup.ts'

async function backedUp() {
  const setup = await puppetChat()
  await setup.exchange('one', 'a')
  const backup = `${setup.chat.home}/backup`
  copyFileSync(setup.chat.file, backup)
  return { ...setup, backup }
}

const updatesOf = async (host, id) => (await host.follow(id))[Symbol.asyncIterator]()

describe.each([
  ['renamed', renameSync],
  ['copied', copyFileSync],
])('a backup that is %s over an open journal', (_, restore) => {
  test('is the chat from then on, says so, and keeps every later send', async () => {
    const { chat, backup, exchange } = await backedUp()
    await exchange('two', 'b')
    restore(backup, chat.file)
    await exchange('three', 'c')
    await chat.restart()
    expect(await chat.outline()).toEqual(['user: one', 'text: a', 'notice: damage', 'user: three', 'text: c'])
  })

  test('changes nothing if it has the same lines', async () => {
    const { chat, backup, exchange } = await backedUp()
    restore(backup, chat.file)
    await exchange('two', 'b')
    await chat.restart()
    expect(await chat.outline()).toEqual(['user: one', 'text: a', 'user: two', 'text: b'])
  })

  test('stops the agent, and gives a follower a fresh snapshot', async () => {
    const { chat, agent, backup, begin } = await backedUp()
    await begin('two', delta('b'))
    const updates = await updatesOf(chat.host, chat.id)
    await updates.next()
    restore(backup, chat.file)
    agent.session.emit({ type: 'notice', text: 'unseen' })
    const { snapshot } = (await updates.next()).value
    expect([snapshot.status, snapshot.items.map(({ kind }) => kind)]).toEqual(['idle', ['user', 'text', 'notice']])
    expect(agent.session.isKilled).toBe(true)
  })
})

test('a send is refused if the journal is replaced before its fsync ends, and runs once when it is sent again', async () => {
  const { chat, agent, backup } = await backedUp()
  const fsyncs = watchFsyncs()
  fsyncs.hold()
  const sent = chat.send('two', 'm')
  await chat.until(() => fsyncs.held)
  renameSync(backup, chat.file)
  fsyncs.release()
  await expect(sent).rejects.toMatchObject({ code: 'replaced' })
  await chat.send('two', 'm')
  expect(agent.sent).toEqual(['one', 'two'])
})

test('a waiting message that ran after the backup was made does not run again', async () => {
  const { chat, agent, backup, begin } = await backedUp()
  await begin('two')
  await chat.send('three')
  copyFileSync(chat.file, backup)
  agent.session.reply('b')
  await chat.until(() => agent.sent.includes('three'))
  renameSync(backup, chat.file)
  await chat.host.resumeQueue(chat.id)
  expect((await chat.read()).queue).toMatchObject([{ text: 'three', held: 'doubtful' }])
})

test('a journal that is deleted from outside takes no send, is not made again, and ends its followers', async () => {
  const { chat, agent, begin } = await backedUp()
  await begin('two')
  const updates = await updatesOf(chat.host, chat.id)
  await updates.next()
  rmSync(chat.file)
  await expect(chat.send('lost')).rejects.toMatchObject({ code: 'not_found' })
  expect((await updates.next()).value).toEqual({ type: 'deleted' })
  expect([existsSync(chat.file), agent.session.isKilled, (await chat.host.list({ open: true })).chats]).toEqual([
    false,
    true,
    [],
  ])
})

test("another user's journal in the place of an open one is not shown to the first", async () => {
  const { chat, exchange } = await backedUp()
  await chat.host.update(chat.id, { metadata: { owner: 'a' } })
  await exchange('two', 'b')
  const { id } = await chat.host.fork(chat.id, { metadata: { owner: 'b' } })
  renameSync(chat.file.replace('chat.jsonl', `${id}.jsonl`), chat.file)
  await expect(chat.host.within({ owner: 'a' }).read(chat.id)).rejects.toMatchObject({ code: 'not_found' })
  expect((await chat.host.within({ owner: 'b' }).read(chat.id)).title).toBe('one (fork)')
})

test('a Stop goes to the host that has taken the journal that replaced this one', async () => {
  const { chat, backup } = await backedUp()
  renameSync(backup, chat.file)
  const agent = new Puppet()
  await new TestChat(chat.home, { agents: { agent } }).send('elsewhere')
  await chat.stop()
  expect(agent.session.interrupts).toBe(1)
})

test('an agent that is silent is stopped too, so that no turn outlives a Stop through the host that has the new file', async () => {
  const { chat, agent, backup, begin } = await backedUp()
  await begin('two')
  await chat.read()
  renameSync(backup, chat.file)
  await new TestChat(chat.home, { agents: { agent: new Puppet() } }).stop()
  await chat.until(() => agent.session.isKilled)
  expect(agent.session.interrupts).toBe(1)
})

test('a delete erases a session that was started after the backup', async () => {
  const { chat, agent, backup, begin } = await backedUp()
  await begin('two', { type: 'session', id: 'later' })
  await chat.read()
  renameSync(backup, chat.file)
  await chat.read()
  await chat.restart()
  agent.forget = vi.fn()
  await chat.host.remove(chat.id)
  expect(agent.forget).toHaveBeenCalledWith(['later'])
})
