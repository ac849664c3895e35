import { createHost } from '@inkfirst/host'
import { StoreError } from '@inkfirst/jsonl-store'
import { fillDiskAt, outline, storeAt, writesLanded } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { approval, call, delta, puppetChat, said } from './setup.ts'

test('what a crash left open is closed once, with the turn end last', async () => {
  const { chat, agent, begin, crash } = await puppetChat()
  await begin('go', call('a'), call('b'), approval('ask'), delta('par'), delta('tial'))
  await crash()
  expect((await chat.host.list()).chats).toMatchObject([{ status: 'idle' }])
  const recovered = await chat.read()
  expect(recovered.status).toBe('idle')
  expect(outline(recovered).slice(1)).toEqual([
    'tool: a (interrupted)',
    'tool: b (interrupted)',
    'prompt: ask (interrupted)',
    'text: partial (interrupted)',
    'notice: interrupted',
  ])
  expect(chat.types().slice(-5)).toEqual(['user', 'user', 'answer', 'assistant', 'turn_end'])
  await crash()
  expect(await chat.read()).toEqual(recovered)
  await begin('next')
  expect(said(await agent.session.context.history()).at(-1)).toBe('assistant: partial')
})

test('recovery that is itself cut at any line ends the same', async () => {
  const { chat, begin, crash } = await puppetChat()
  await begin('go', call('a'), delta('partial'), approval('ask'))
  await writesLanded()
  const count = chat.lines().length
  await crash()
  const whole = await chat.outline()
  for (let kept = count; kept < count + 4; kept++) {
    await crash((text) => `${text.split('\n').slice(0, kept).join('\n')}\n`)
    expect(await chat.outline()).toEqual(whole)
  }
})

test('an unproven send is marked unknown, and is not sent again', async () => {
  const { chat, agent, crash } = await puppetChat()
  await chat.send('go')
  await crash()
  expect((await chat.read()).items[0].delivery).toBe('unknown')
  expect(chat.types().slice(-2)).toEqual(['delivery', 'turn_end'])
  expect(agent.sent).toEqual(['go'])
})

test('on a full disk the chat fails visibly and the agent stops; with room it goes on with no gap', async () => {
  const { chat, agent, begin, exchange } = await puppetChat()
  await begin('go', delta('kept'))
  const makeRoom = fillDiskAt(/lost/)
  agent.session.emit(delta(' lost'), delta(' too'))
  expect(agent.session.interrupts).toBe(1)
  expect(await chat.read()).toMatchObject({ status: 'failed', error: { message: expect.stringContaining('ENOSPC') } })
  expect((await chat.host.list()).chats[0].status).toBe('failed')
  expect(await chat.outline()).toEqual(['user: go', 'text: kept (open)'])
  makeRoom()
  await exchange('again', 'ok')
  expect(await chat.outline()).toEqual([
    'user: go',
    'text: kept (interrupted)',
    'notice: interrupted',
    'user: again',
    'text: ok',
  ])
  expect(chat.lines().every(({ seq }, index) => seq === index + 1)).toBe(true)
  expect(chat.errors).toMatchObject([{ code: 'write_failed' }])
})

test('a second host is refused as the owner would be, can export, and gets in once the first has closed', async () => {
  const { chat, agent, begin } = await puppetChat()
  await begin('go', delta('a'))
  const second = createHost({ store: storeAt(chat.home), agents: { agent } })
  await expect(second.clear(chat.id)).rejects.toMatchObject({ code: 'busy' })
  expect((await second.export(chat.id)).snapshot.status).toBe('working')
  await chat.host.close()
  expect(outline(await second.read(chat.id))).toEqual(['user: go', 'text: a (interrupted)', 'notice: interrupted'])
  await second.close()
})

test('a journal that cannot be opened for writing can still be read', async () => {
  const { chat, agent, exchange } = await puppetChat()
  await exchange('one', 'a')
  const open = () => Promise.reject(new StoreError('open_failed', 'EROFS'))
  const host = createHost({ store: { ...storeAt(chat.home), open }, agents: { agent } })
  expect((await host.read(chat.id)).items).toHaveLength(2)
  await expect(host.send(chat.id, { id: 'b', text: 'two' })).rejects.toMatchObject({ code: 'open_failed' })
  expect(await host.read(chat.id)).toMatchObject({ status: 'failed', items: [{ text: 'one' }, { text: 'a' }] })
  await host.close()
})

test('checkpoints add under 10%, and a spoiled one is passed over', async () => {
  const { chat, agent, crash } = await puppetChat()
  for (let n = 0; n < 150; n++) {
    await chat.send(`message ${n}`)
    agent.session.reply('word '.repeat(300))
  }
  const { state } = await chat.read()
  const seals = chat
    .text()
    .split('\n')
    .filter((line) => line.startsWith('{"type":"segment_sealed"'))
  expect(seals.length).toBeGreaterThan(5)
  expect(seals.join('').length).toBeLessThan(chat.text().length / 11)
  await crash((text) => text.replace(seals.at(-1), seals.at(-1).replace('state', 'stale')))
  expect((await chat.read()).state).toEqual({ ...state, unsealed: expect.any(Number) })
})

test('an item that streams without end can still be closed', async () => {
  const { chat, agent, begin, exchange } = await puppetChat()
  await begin('go', call('cat'))
  for (let n = 0; n < 4; n++)
    agent.session.emit({ type: 'delta', kind: 'output', key: 'cat', text: '\0'.repeat(3 * 2 ** 20) })
  await chat.stop()
  await chat.until(() => agent.session.isKilled)
  expect((await exchange('next', 'ok')).items[1].status).toBe('stopped')
  expect(chat.errors).toEqual([])
})

test('after a crash with two tool calls open, each has one interrupted result, and the next turn works', async () => {
  const { chat, begin, exchange, crash } = await puppetChat()
  await begin('go', call('a'), call('b'))
  await crash()
  await chat.read()
  await crash()
  expect((await exchange('again', 'fine')).items.at(-1).text).toBe('fine')
  const results = chat.lines().flatMap(({ cut, message }) => (cut ? [[message.content[0].tool_use_id, cut]] : []))
  expect(results).toEqual([
    ['a', 'interrupted'],
    ['b', 'interrupted'],
  ])
})

test('a line that is nested too deep to be walked reads as damage', async () => {
  const { chat, exchange } = await puppetChat()
  await exchange('one', 'two')
  await chat.restart()
  const log = await storeAt(chat.home).open(chat.id, { structural: () => false })
  log.append({ type: 'app.deep', data: JSON.parse('['.repeat(1000) + ']'.repeat(1000)) })
  await log.close()
  expect(await chat.outline()).toEqual(['user: one', 'text: two', 'notice: damage'])
})
