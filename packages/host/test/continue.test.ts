import { setTimeout as sleep } from 'node:timers/promises'
import { InkfirstError } from '@inkfirst/core'
import { deferred, outline, Puppet } from '@inkfirst/lab'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { cluster, codeOf, continuing, ID } from './cluster.ts'
import { approval, call, delta, done, result, said } from './setup.ts'

const NOW = { deadlineMs: 0 }
const ALLOW = { decision: 'allow' }
const durable = (key) => ({ ...approval(key), durable: true })

function minutesPass(minutes) {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + minutes * 60_000, shouldAdvanceTime: true })
  onTestFinished(() => vi.useRealTimers())
}

describe('a drain', () => {
  test('lets a turn finish, and leaves the waiting messages to the next owner', async () => {
    const { start } = cluster()
    const [a, b] = [start(), start()]
    await a.begin('one', delta('a'))
    const seen = await a.follow()
    const drained = a.host.drain({ deadlineMs: Infinity })
    await a.send('two')
    a.agent.session.emit(delta('b'), done)
    await drained
    await expect.poll(() => b.agent.sent).toEqual(['two'])
    await expect.poll(() => seen.hasEnded).toBe(true)
    expect([outline(seen.snapshot).slice(0, 2), a.agent.sent]).toEqual([['user: one', 'text: ab'], ['one']])
    expect(await codeOf(a.host.follow(ID))).toBe('closed')
  })

  test('carries a new turn to another host, and refuses it if there is none', async () => {
    const { start } = cluster()
    const a = start()
    await a.begin('one', done)
    await a.host.drain()
    expect(await codeOf(a.send('two'))).toBe('unavailable')
    const b = start()
    await b.host.update(ID, { title: 'Now it has joined' })
    await a.send('two')
    await expect.poll(() => b.agent.sent).toEqual(['two'])
  })

  test('hands a running turn over, and the reply goes on with nothing shown twice', async () => {
    const { start } = cluster()
    const [a, b] = [start(), start()]
    await a.begin('go', call('look'), result('look'), delta('Hel'))
    const seen = await b.follow()
    const { session } = a.agent
    session.onInterrupt = async () =>
      session.emit({ type: 'text', text: 'Hel', cut: true }, { type: 'notice', text: 'Cut' })
    await a.host.drain(NOW)
    const next = await b.continued()
    expect([session.isKilled, next.context.resume]).toEqual([true, undefined])
    expect(said(await next.context.history()).at(-1)).toBe('assistant: Hel')
    next.emit(delta('lo'), done)
    await expect.poll(() => outline(seen.snapshot)).toEqual(['user: go', 'tool: look', 'text: Hel', 'text: lo'])
    expect(seen.snapshot.items.map(({ continued }) => continued)).toEqual([undefined, undefined, true, undefined])
  })

  test('keeps a turn for the next server, which a script neither takes nor ends', async () => {
    const { start, lines } = cluster()
    const a = start()
    await a.begin('go', delta('a'))
    await a.send('later')
    await a.host.drain(NOW)
    await a.host.close()
    const script = start({ takeOver: false })
    await script.host.update(ID, { title: 'Renamed' })
    expect(await codeOf(script.send('mine'))).toBe('unavailable')
    await script.shows('user: go', 'text: a (open)')
    expect((await script.host.list()).chats).toMatchObject([{ status: 'idle' }])
    await script.host.close()
    expect([script.agent.sessions, (await lines()).some(({ type }) => type === 'turn_end')]).toEqual([[], false])
    const b = start()
    ;(await b.continued()).emit(delta('b'), done)
    await expect.poll(() => b.agent.sent).toEqual(['later'])
  })

  test('does not wait for a call that waits for a silent host', async () => {
    const { start } = cluster()
    const a = start()
    await a.begin('go', delta('a'))
    const b = start()
    await b.host.agents()
    const silence = deferred()
    a.channel.ask = (deliver, { type }) => (type === 'checkChoice' ? silence.promise.then(deliver) : deliver())
    const update = codeOf(a.host.update(ID, { cwd: '/no/such/folder' }))
    await a.host.drain(NOW)
    await b.continued()
    silence.resolve()
    expect(await update).toBe('invalid_input')
  })

  test('a host that closes hands on a turn that it had only taken over', async () => {
    const { start } = cluster()
    const [a, b] = [start(), start()]
    await a.begin('go', delta('a'))
    await a.host.drain(NOW)
    ;(await b.continued()).emit(delta('b'))
    await b.host.close()
    const c = start()
    ;(await c.continued()).emit(delta('c'), done)
    expect(outline(await c.read())).toEqual(['user: go', 'text: a', 'text: b', 'text: c'])
  })

  test.each([
    ['whose agent does not continue', () => new Puppet(), [delta('a')], [], 'text: a (interrupted)'],
    ['with an open tool call', continuing, [call('rm')], [], 'tool: rm (interrupted)'],
    [
      'whose tool call is cut',
      continuing,
      [call('rm')],
      [{ ...result('rm'), isError: true }],
      'tool: rm (interrupted)',
    ],
    ["that waits on a program's prompt", continuing, [approval('rm')], [], 'prompt: rm (interrupted)'],
  ])('closes a turn %s as interrupted, and its waiting message still runs', async (_, agent, events, last, item) => {
    const { start } = cluster(agent)
    const [a, b] = [start(), start()]
    await a.begin('go', ...events)
    await a.send('next')
    a.agent.session.onInterrupt = async () => a.agent.session.emit(...last)
    await a.host.drain(NOW)
    await expect.poll(() => b.agent.sent).toEqual(['next'])
    await b.shows('user: go', item, 'notice: interrupted', 'user: next (open)')
  })
})

describe('a turn that was handed over', () => {
  async function handedOver() {
    const hosts = cluster()
    const a = hosts.start()
    await a.begin('go', delta('a'))
    await a.send('waiting')
    await a.host.drain(NOW)
    return { ...hosts, a }
  }

  test('is not continued after a Stop', async () => {
    const { a, start } = await handedOver()
    await a.host.stop(ID)
    const b = start()
    await b.shows('user: go', 'text: a (stopped)', 'notice: stopped')
    expect([b.agent.sessions, await codeOf(b.host.continue(ID))]).toEqual([[], 'conflict'])
  })

  test.each([1, 2])('is continued though read %i of its takeover meets an outage', async (failing) => {
    const { start } = await handedOver()
    let reads = 0
    const onOpen = (log) => {
      const before = log.before.bind(log)
      log.before = (seq) => {
        if (++reads === failing) throw new InkfirstError('unavailable', 'Just this once')
        return before(seq)
      }
    }
    const b = start({ onOpen })
    await b.continued()
    expect((await b.read()).queue).toMatchObject([{ id: 'waiting', held: undefined }])
  })

  test('is taken up by no other host while it is being deleted', async () => {
    const { start } = await handedOver()
    const importers = [{ agent: 'slow', list: () => sleep(50, []) }]
    const b = start({ importers })
    b.agent.forget = () => sleep(50)
    ;(await b.continued()).emit({ type: 'session', id: 'mine' })
    const c = start({ importers })
    await c.host.agents()
    await b.host.remove(ID)
    expect([b.agent.sessions.length, b.agent.sent, c.agent.sessions]).toEqual([1, [], []])
  })

  test('is continued despite a Stop that names an earlier turn', async () => {
    const { a, start } = await handedOver()
    await a.host.stop(ID, { turn: 1 })
    expect((await start().continued()).continuation.content).toBeDefined()
  })

  test('is continued only when asked once it is ten minutes cold', async () => {
    const { start } = await handedOver()
    minutesPass(11)
    const b = start()
    await b.shows('user: go', 'text: a (interrupted)', 'notice: interrupted')
    expect([b.agent.sessions, (await b.read()).queue[0].held]).toEqual([[], 'paused'])
    await b.host.continue(ID)
    await b.continued()
  })

  test('is continued three times without progress, and no more', async () => {
    const { start } = await handedOver()
    for (const progress of [[], [], [delta('b')], [], [], []]) {
      const next = start()
      ;(await next.continued()).emit(...progress)
      await next.host.drain(NOW)
    }
    const last = start()
    await last.shows('user: go', 'text: a', 'text: b', 'notice: interrupted', 'user: waiting (open)')
    expect(last.agent.session?.continuation).toBeUndefined()
  })
})

describe('after a crash', () => {
  test('a turn is closed, and a caller can have it continued once', async () => {
    const { start } = cluster()
    const [a, b] = [start(), start()]
    await a.begin('go', delta('a'), call('rm'))
    await a.die()
    expect((await b.read()).state.interrupted).toBe(true)
    expect(await Promise.all([b.host.continue(ID), b.host.continue(ID)].map(codeOf))).toEqual(['ok', 'conflict'])
    ;(await b.continued()).emit(delta('b'), done)
    await b.shows('user: go', 'text: a (interrupted)', 'tool: rm (interrupted)', 'notice: interrupted', 'text: b')
    expect(await codeOf(b.host.continue(ID))).toBe('conflict')
  })

  test('a Stop right behind that call keeps the agent from starting', async () => {
    const { start } = cluster()
    const [a, b] = [start(), start()]
    await a.begin('go', delta('a'))
    await a.die()
    await b.shows('user: go', 'text: a (interrupted)', 'notice: interrupted')
    await Promise.all([b.host.continue(ID), b.host.stop(ID)])
    expect((await b.host.settled(ID)).items.at(-1).reason).toBe('stopped')
    expect(b.agent.sessions).toEqual([])
  })

  test('a turn whose message the agent never took is not continued', async () => {
    const a = cluster().start()
    await a.begin('one', done)
    await a.send('two')
    a.agent.session.emit({ type: 'turn_end', outcome: 'interrupted', rejected: true })
    expect(await codeOf(a.host.continue(ID))).toBe('conflict')
  })

  test('an agent that does not continue is not asked to', async () => {
    const { start } = cluster(() => new Puppet())
    const [a, b] = [start(), start()]
    await a.begin('go', delta('a'))
    await a.die()
    expect(await codeOf(b.host.continue(ID))).toBe('unsupported')
  })

  test('an agent that always continues does so, but not past an open tool call', async () => {
    const { start } = cluster(() => continuing('always'))
    const [a, b] = [start(), start()]
    await a.begin('go', delta('a'))
    await a.die()
    const session = await b.continued()
    session.emit(call('rm'))
    await session.context.sink.ready()
    await b.die()
    const c = start()
    await c.shows('user: go', 'text: a', 'tool: rm (interrupted)', 'notice: interrupted')
    expect(c.agent.sessions).toEqual([])
  })
})

describe('a durable prompt', () => {
  async function asking(options = {}) {
    const hosts = cluster()
    const a = hosts.start(options)
    await a.begin('go', { ...call('one'), input: { path: 'a' } }, call('two'), durable('one'), durable('two'))
    const prompts = (await a.read()).state.open.flatMap(({ kind, id }) => (kind === 'prompt' ? id : []))
    return { ...hosts, a, prompts }
  }

  test.each([
    ['a close', (a) => a.host.close()],
    ['a crash', (a) => a.die()],
    ['a drain, which does not wait for it', (a) => a.host.drain({ deadlineMs: Infinity })],
  ])('survives %s, and a week, and any host takes its answer', async (_, end) => {
    const { a, start, prompts } = await asking()
    await a.send('next')
    await a.host.answer(ID, prompts[0], { decision: 'deny' })
    await end(a)
    minutesPass(7 * 24 * 60)
    const b = start()
    expect([(await b.read()).status, (await b.host.list()).chats[0].status]).toEqual(['waiting', 'waiting'])
    const answers = [b.host.answer(ID, prompts[1], ALLOW), b.host.answer(ID, prompts[1], ALLOW)]
    expect(await Promise.all(answers.map(codeOf))).toEqual(['ok', 'conflict'])
    const session = await b.continued()
    expect(session.continuation).toEqual({
      calls: [
        { key: 'one', name: 'one', input: { path: 'a' } },
        { key: 'two', name: 'two', input: {} },
      ],
      answers: { one: { decision: 'deny' }, two: ALLOW },
    })
    session.emit(result('one'), result('two'), done)
    await expect.poll(() => b.agent.sent).toEqual(['next'])
    expect(b.agent.sessions).toHaveLength(1)
  })

  test('holds no session once the chat is idle', async () => {
    const { a, prompts } = await asking({ idleMs: 20 })
    await expect.poll(() => a.agent.session.isKilled).toBe(true)
    for (const prompt of prompts) await a.host.answer(ID, prompt, ALLOW)
    expect((await a.continued()).continuation.answers).toEqual({ one: ALLOW, two: ALLOW })
  })

  test('is cancelled by a Stop, with no owner too', async () => {
    const { a, start, prompts } = await asking()
    await a.host.close()
    const b = start()
    await b.host.stop(ID)
    expect([(await b.read()).status, await codeOf(b.host.answer(ID, prompts[0], ALLOW))]).toEqual(['idle', 'conflict'])
  })

  test('whose tool may have begun before a crash does not run again', async () => {
    const { a, start, prompts } = await asking()
    for (const prompt of prompts) await a.host.answer(ID, prompt, ALLOW)
    await a.die()
    const b = start()
    expect([(await b.read()).state.interrupted, b.agent.sessions]).toEqual([true, []])
  })
})
