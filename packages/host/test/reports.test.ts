import { markdownFormat } from '@inkfirst/host/formats'
import { imageBlock, Puppet, scratch, TestChat } from '@inkfirst/lab'
import { expect, test, vi } from 'vitest'

const END = { type: 'turn_end', outcome: 'done' }
const list = (...statuses) => statuses.map((status, index) => ({ text: `Step ${index}`, status }))
const checklist = (...statuses) => ({ type: 'checklist', entries: list(...statuses) })
const fileOf = (name, bytes, type = 'text/plain') => ({
  type: 'document',
  name,
  source: { type: 'base64', media_type: type, data: Buffer.from(bytes).toString('base64') },
})

async function start() {
  const agent = new Puppet()
  const chat = await TestChat.create(scratch(), { agents: { agent } })
  const turn = async (...events) => {
    await chat.send('go')
    agent.session.accept()
    agent.session.emit(...events, END)
    return chat.status('idle')
  }
  return { chat, agent, turn }
}

test('a checklist is one item in each turn, and the state has the latest until that is taken back', async () => {
  const { chat, turn } = await start()
  const call = { type: 'tool_call', key: 'c', name: 'TodoWrite', input: {}, details: { isChecklist: true } }
  await turn(
    call,
    checklist('active', 'pending'),
    { type: 'tool_result', key: 'c', content: [] },
    checklist('done', 'active'),
  )
  await turn(checklist('done', 'active'))
  await turn(checklist('done', 'done'))
  await chat.restart()
  const { items, state } = await chat.read()
  const lists = items.filter(({ part }) => part)
  expect(lists.map(({ part }) => part.data)).toEqual([list('done', 'active'), list('done', 'done')])
  expect(state.checklist).toEqual({ item: lists[1].id, entries: list('done', 'done') })
  const fork = await chat.host.fork(chat.id, { before: items.at(-2).id })
  expect((await chat.host.read(fork.id)).state.checklist.entries).toEqual(list('done', 'active'))
  let markdown = ''
  for await (const text of markdownFormat(await chat.host.export(fork.id))) markdown += text
  expect(markdown).toContain('## Agent\n\n- [x] Step 0\n- [ ] Step 1\n')

  await chat.host.rewind(chat.id, items.at(-2).id)
  expect((await chat.read()).state.checklist).toEqual({ item: lists[0].id, entries: list('done', 'active') })
  await chat.host.rewind(chat.id, items[0].id)
  expect((await chat.read()).state.checklist).toBeUndefined()
})

test("the state has the context's use, each rate limit and the turn's times, and a repeat writes no line", async () => {
  const { chat, turn } = await start()
  const [hour, week] = ['hour', 'week'].map((id) => ({ id, label: id, used: 0.1 }))
  const spent = { ...hour, used: 1, isReached: true, resetsAt: '2027-01-01T10:00:00.000Z' }
  const limits = (...limits) => ({ type: 'rate_limits', limits })
  const use = (tokens, window) => ({ type: 'context_use', tokens, window })
  const { state, items } = await turn(
    use(10, 100),
    limits(hour, week),
    use(20),
    use(20, 100),
    limits(week),
    limits(spent),
  )
  expect(state).toMatchObject({ context: { tokens: 20, window: 100 }, rateLimits: [spent, week] })
  expect(chat.types().filter((type) => /context_use|rate_limits/.test(type))).toHaveLength(4)
  expect([state.turnStartedAt, state.turnEndedAt]).toEqual([items[0].timestamp, chat.lines().at(-1).timestamp])
  await chat.host.clear(chat.id)
  const cleared = (await chat.read()).state
  expect([cleared.context, cleared.rateLimits]).toEqual([undefined, [spent, week]])
})

test('files keep their names for readers, and an agent gets a text file as words and no name in a block', async () => {
  const { chat, agent, turn } = await start()
  await turn()
  await chat.host.clear(chat.id)
  const [photo, notes] = [{ ...imageBlock(), name: 'cat.png' }, fileOf('a "b".csv', '\uFEFFé,🙂\r\n')]
  const content = [photo, fileOf(notes.name, '\uFEFFé,🙂\r\n', 'text/csv'), { type: 'text', text: 'Read' }]
  await chat.host.send(chat.id, { id: 'a', content })
  await chat.host.send(chat.id, { id: 'b', content })
  expect((await chat.host.waiting(chat.id, 'b')).content).toEqual(content)
  // The message waits until the session that the clear outdated is gone.
  await expect.poll(() => agent.sent).toHaveLength(2)
  const send = vi.spyOn(agent.session, 'send')
  agent.session.reply('ok')
  await chat.until(() => send.mock.calls.length)
  const file = { type: 'text', text: '[Attached file "a \\"b\\".csv"]\né,🙂\r\n\n[End of the file]' }
  expect(send.mock.calls).toEqual([['b', [imageBlock(), file, content[2]]]])

  await chat.restart()
  const { items, title } = await chat.read()
  expect([title, items[0].text, items[0].attachments, items[2].attachments]).toEqual([
    'Read',
    'Read',
    [photo, notes],
    [photo, notes],
  ])
  expect((await (await chat.host.export(chat.id)).history())[0].content).toEqual([imageBlock(), file, content[2]])
})

test.each([
  [fileOf('a.bin', [0xff, 0xfe, 0x41, 0]), 'invalid_input', '"a.bin" is not an image, a PDF or text in UTF-8'],
  [fileOf('a.pdf', 'words', 'application/pdf'), 'invalid_input', '"a.pdf" is not a PDF document'],
  [fileOf('a.log', Buffer.alloc(4_200_000, 'x')), 'too_large', expect.stringContaining('text files included')],
])('a file that no model could take is refused by name (%#)', async (file, code, message) => {
  const { chat } = await start()
  await expect(chat.host.send(chat.id, { id: 'a', content: [file] })).rejects.toMatchObject({ code, message })
})
