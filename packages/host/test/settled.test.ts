import { fillDiskAt } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { approval, delta, done, puppetChat } from './setup.ts'

test('it waits through a reply, up to a prompt and then to the end', async () => {
  const { chat, agent, begin } = await puppetChat()
  expect(await chat.host.settled(chat.id)).toMatchObject({ status: 'idle', items: [] })
  await begin('go', delta('May I?'))
  const asked = chat.host.settled(chat.id)
  await chat.read()
  agent.session.emit(approval('ls'))
  const { status, items } = await asked
  expect(status).toBe('waiting')

  await chat.host.answer(chat.id, items.at(-1).id, { decision: 'allow' })
  const over = chat.host.settled(chat.id)
  await chat.read()
  agent.session.emit(done)
  expect((await over).status).toBe('idle')
})

test('it waits for the messages in the queue too', async () => {
  const { chat, agent, begin } = await puppetChat()
  await begin('one')
  await chat.send('two')
  const over = chat.host.settled(chat.id)
  agent.session.emit(done)
  await chat.until(() => agent.sent.includes('two'))
  agent.session.reply('second')
  expect((await over).items.at(-1).text).toBe('second')
})

test('a journal that fails ends the wait', async () => {
  const { chat, agent, begin } = await puppetChat()
  await begin('go')
  const over = chat.host.settled(chat.id)
  await chat.read()
  fillDiskAt(/lost/)
  agent.session.emit(delta('lost'))
  expect(await over).toMatchObject({ status: 'failed', error: { code: 'write_failed' } })
})

test('it rejects on an abort, and for a chat that is no longer the caller’s', async () => {
  const { chat, begin } = await puppetChat()
  await chat.host.update(chat.id, { metadata: { owner: 1 } })
  await begin('go')
  const abort = new AbortController()
  const waits = Promise.allSettled([
    chat.host.settled(chat.id, abort),
    chat.host.within({ owner: 1 }).settled(chat.id),
    chat.host.within({ owner: 2 }).settled(chat.id),
  ])
  await chat.read()
  abort.abort('enough')
  await chat.host.update(chat.id, { metadata: { owner: 3 } })
  expect((await waits).map(({ reason }) => reason.code ?? reason)).toEqual(['enough', 'not_found', 'not_found'])
})
