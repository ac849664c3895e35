import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { foldSnapshot } from '@inkfirst/core'
import {
  fillDiskAt,
  inOrder,
  isAlive,
  linesOf,
  outline,
  scratch,
  Served,
  sseEvents,
  startModel,
  stubbornCommand,
  TestChat,
} from '@inkfirst/lab'
import { describe, expect, test } from 'vitest'
import { PROVIDERS } from './providers.ts'

// The real programs, against a scripted model on loopback.

describe.each(PROVIDERS)('$name', (provider) => {
  async function world(...replies) {
    const home = scratch()
    const model = await startModel(provider.dialect, inOrder(...replies))
    const env = provider.env(home, model)
    /** What the model was last sent of these words, in order and with repeats. */
    const heard = (...words: string[]) =>
      model.requests.at(-1)!.said.flatMap(({ role, text }) => (words.includes(text) ? `${role}: ${text}` : []))
    const open = () => TestChat.create(home, { agents: { [provider.name]: provider.agent(env) } })
    return { home, model, env, heard, open }
  }

  async function allow(served: Served, chat: string) {
    const { items } = await served.status(chat, 'waiting')
    await served.api(`/chats/${chat}/prompts/${items.at(-1)!.id}`, { decision: 'allow' })
  }

  const cutShort = [{ text: ['I was ', 'saying'] }, 'hang']

  test('thinking and a tool call stream to an SSE client, which gets only lines that are in the file', async () => {
    const { env } = await world(
      [
        { thinking: ['Let me ', 'look.'] },
        { text: ['Looking', '\u2028now.'] },
        provider.shell('touch made && echo hello'),
      ],
      [{ text: ['It said ', 'hello.'] }],
    )
    const served = await Served.start(env)
    const chat = await served.create(provider.name, provider.asksFirst)
    const events = sseEvents(await served.request(`/chats/${chat}/events`))
    let followed = (await events.next()).value.data
    await served.send(chat, 'Look\u2029around')

    const statuses = []
    let deltas = ''
    for await (const { event, data: entries, id: cursor } of events) {
      if (event !== 'entries') continue
      const lines = linesOf(served.file(chat))
      for (const entry of entries) {
        expect({ ...lines[entry.seq - 1], crc: undefined, providerData: undefined }).toEqual(entry)
        followed = foldSnapshot(followed, { entries: [entry], cursor })
        if (followed.status !== statuses.at(-1)) statuses.push(followed.status)
        if (entry.type === 'delta' && entry.kind !== 'output') deltas += entry.text
        if (entry.type === 'prompt') await allow(served, chat)
      }
      if (followed.status === 'idle') break
    }
    expect(deltas).toBe('Let me look.Looking\u2028now.It said hello.')
    expect(followed.items.map(({ kind }) => kind)).toEqual(['user', 'thinking', 'text', 'tool', 'prompt', 'text'])
    expect(followed.items[3].text).toContain('hello')

    // The delivery follows its proof, and nothing after the turn's end wakes the chat.
    await served.kill('SIGTERM')
    const types = linesOf(served.file(chat)).map(({ type }) => type)
    expect(types.filter((type) => /turn_|delivery/.test(type))).toEqual(['turn_start', 'delivery', 'turn_end'])
    expect(types.at(-1)).toBe('turn_end')
    expect(statuses).toEqual(['working', 'waiting', 'working', 'idle'])

    await served.start()
    // `unsealed` measures the lines for the writer's checkpoints, and a follower's copies lack the provider's data.
    const seen = JSON.parse(JSON.stringify(followed))
    expect(await served.read(chat)).toEqual({ ...seen, state: { ...seen.state, unsealed: expect.any(Number) } })
  })

  test('Stop in mid-reply puts one note below the text, and the model is next sent the text it was stopped in', async () => {
    const { open, heard } = await world(cutShort)
    const chat = await open()
    await chat.send('first')
    await chat.shows('text: I was saying (open)')
    await Promise.all([chat.stop(), chat.stop()])
    await chat.status('idle')
    expect(await chat.outline()).toEqual(['user: first', 'text: I was saying (stopped)', 'notice: stopped'])
    expect(chat.lines().at(-1)).toMatchObject({ type: 'turn_end', outcome: 'stopped' })
    await chat.turn('second')
    expect(heard('first', 'I was saying', 'second')).toEqual(['user: first', 'assistant: I was saying', 'user: second'])
  })

  test('Stop at the first delta keeps exactly what was shown', async () => {
    const { open, heard } = await world([{ text: Array.from({ length: 2000 }, (_, n) => `w${n}.`) }, 'hang'])
    const chat = await open()
    let shown = ''
    let stopping: Promise<void> | undefined
    const updates = await chat.host.follow(chat.id)
    for await (const { type, entries = [] } of updates) {
      if (type === 'snapshot') await chat.send('first')
      for (const entry of entries) if (entry.type === 'delta') shown += entry.text
      if (shown) stopping ??= chat.stop()
      if (entries.some((entry) => entry.type === 'turn_end')) break
    }
    await stopping
    expect(await chat.outline()).toEqual(['user: first', `text: ${shown} (stopped)`, 'notice: stopped'])
    await chat.turn('second')
    expect(heard(shown)).toEqual([`assistant: ${shown}`])
  })

  test.each(['in the tick of the send', 'while the program starts'])(
    'after a Stop %s the model never hears the message',
    async (when) => {
      const { open, model, heard } = await world()
      const chat = await open()
      const sending = chat.send('never')
      if (when === 'while the program starts') await sending
      await Promise.all([sending, chat.stop()])
      expect((await chat.status('idle')).items).toMatchObject([
        { delivery: expect.stringMatching(/withdrawn|rejected/) },
        { reason: 'stopped' },
      ])
      await chat.turn('second')
      expect(model.requests).toHaveLength(1)
      expect(heard('never', 'second')).toEqual(['user: second'])
    },
  )

  test.each(['Stop', 'a Stop whose write fails', 'closing the host'])(
    '%s ends the program and its commands',
    async (how) => {
      const { home, model, open } = await world()
      const { command, pids } = stubbornCommand(home)
      model.script = inOrder([{ text: ['Running.'] }, provider.shell(command)])
      const chat = await open()
      await chat.host.update(chat.id, { options: provider.asksFirst })
      await chat.send('run')
      await chat.host.answer(chat.id, (await chat.prompt()).id, { decision: 'allow' })
      const running = await pids()
      expect(running.map(isAlive)).toEqual([true, true, true])

      if (how === 'closing the host') await chat.restart()
      else if (how === 'Stop') await chat.stop().then(() => chat.status('idle'))
      else {
        const makeRoom = fillDiskAt(/"type":"stop"/)
        await chat.stop()
        await chat.status('failed')
        await chat.until(() => !running.some(isAlive))
        makeRoom()
      }
      expect(running.filter(isAlive)).toEqual([])
      const { items } = await chat.turn('next')
      expect(items.map(({ kind }) => kind)).toEqual(['user', 'text', 'tool', 'prompt', 'notice', 'user', 'text'])
      expect(items[2].status).toBe(how === 'Stop' ? 'stopped' : 'interrupted')
      expect(model.requests.at(-1).said.filter(({ role }) => role === 'result')).toHaveLength(1)
    },
  )

  test('after the host is killed in mid-reply, the text is kept and the model is sent it', async () => {
    const { env, heard } = await world([{ text: ['Earlier.'] }], cutShort)
    const served = await Served.start(env)
    const chat = await served.create(provider.name)
    await served.send(chat, 'zeroth')
    await served.send(chat, 'first')
    await expect.poll(async () => outline(await served.read(chat))).toContain('text: I was saying (open)')
    await served.kill()
    await served.start()
    expect((await served.api('/chats')).chats).toMatchObject([{ id: chat, status: 'idle' }])
    expect(outline(await served.read(chat)).slice(2)).toEqual([
      'user: first',
      'text: I was saying (interrupted)',
      'notice: interrupted',
    ])
    await served.send(chat, 'second')
    await served.status(chat, 'idle')
    expect(heard('zeroth', 'Earlier.', 'first', 'I was saying', 'second').join()).toBe(
      'user: zeroth,assistant: Earlier.,user: first,assistant: I was saying,user: second',
    )
  })

  test('a command that outlived a killed host is ended by the restart, and other processes are not', async () => {
    const { home, model, env } = await world()
    const { command, pids } = stubbornCommand(home)
    model.script = inOrder([provider.shell(command)])
    const served = await Served.start(env)
    const chat = await served.create(provider.name, provider.asksFirst)
    await served.send(chat, 'run')
    await allow(served, chat)
    const running = await pids()

    // Another host, which shares the temporary folder, leaves a living host's programs alone.
    const other = await Served.start({ ...env, HOME: scratch() })
    await other.kill('SIGTERM')
    expect(running.map(isAlive)).toEqual([true, true, true])

    await served.kill()
    expect(isAlive(running[2])).toBe(true)
    await served.start()
    await expect.poll(() => running.filter(isAlive)).toEqual([])
  })

  test("the program's own transcript is listed uncopied, imported at its first read and continued, and stays untouched", async () => {
    const { home, env, heard } = await world([{ text: ['An old answer.'] }])
    await provider.run(env, 'An old question')
    const [source] = provider.transcripts(env)
    const before = [readFileSync(source), statSync(source).mtimeMs]
    const served = await Served.start(env)

    const { chats } = await served.api('/chats')
    expect(chats).toMatchObject([{ title: 'An old question', agent: provider.name, status: 'idle' }])
    expect(readdirSync(join(home, 'data'))).not.toContain('chats')
    const [{ id }] = chats
    expect(outline(await served.read(id))).toEqual(['user: An old question', 'text: An old answer.'])
    await served.send(id, 'A new question')
    await served.status(id, 'idle')
    expect(heard('An old question', 'An old answer.', 'A new question')).toHaveLength(3)

    await served.kill('SIGTERM')
    await served.start()
    expect(provider.transcripts(env)).toHaveLength(2)
    expect((await served.api('/chats')).chats).toMatchObject([{ id }])
    expect([readFileSync(source), statSync(source).mtimeMs]).toEqual(before)
  })

  test('its own session is resumed after a restart, and the history stands in once that is deleted', async () => {
    const { env, open, heard } = await world([{ text: ['A.'] }], [{ text: ['B.'] }])
    const chat = await open()
    const sessions = () => new Set(chat.lines().flatMap(({ type, id }) => (type === 'session' ? id : []))).size
    await chat.turn('one')
    await chat.restart()
    await chat.turn('two')
    expect(sessions()).toBe(1)
    await chat.restart()
    for (const file of provider.transcripts(env)) rmSync(file)
    await chat.turn('three')
    expect(sessions()).toBe(2)
    expect(heard('one', 'A.', 'two', 'B.', 'three').join()).toBe(
      'user: one,assistant: A.,user: two,assistant: B.,user: three',
    )
  })

  test('after a rewind, a fork and a clear the model is sent only what the chat shows', async () => {
    const { open, heard } = await world([{ text: ['A.'] }], [{ text: ['B.'] }])
    const words = ['one', 'A.', 'two', 'B.', 'instead', 'forked', 'fresh']
    const chat = await open()
    await chat.turn('one')
    const { items } = await chat.turn('two')
    const fork = await chat.host.fork(chat.id, { before: items[3].id })
    await chat.host.rewind(chat.id, items[2].id)
    await chat.turn('instead')
    expect(heard(...words)).toEqual(['user: one', 'assistant: A.', 'user: instead'])
    await chat.host.send(fork.id, { id: 'f', text: 'forked' })
    await expect.poll(() => heard(...words)).toEqual(['user: one', 'assistant: A.', 'user: two', 'user: forked'])
    await chat.turn('/clear')
    await chat.turn('fresh')
    expect(heard(...words)).toEqual(['user: fresh'])
  })
})
