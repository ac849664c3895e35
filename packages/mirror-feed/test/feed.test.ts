import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { mirrorChecks } from '@inkfirst/core/testing'
import { jsonlStore } from '@inkfirst/jsonl-store'
import { MemoryMirror, Puppet, scratch, TestChat, watchFsyncs } from '@inkfirst/lab'
import deferred from 'p-defer'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { createFeed, findDrift } from '../src/index.ts'

test.for(mirrorChecks)('the mirror that these tests use conforms: $name', async (check) => {
  const mirror = new MemoryMirror()
  await expect(check.run(() => mirror)).resolves.toBeUndefined()
})

describe("with an app's own events, and no host", () => {
  const notes = (...texts: string[]) => texts.map((text) => ({ type: 'note', text }))
  const many = (count: number) => notes(...Array.from({ length: count }, (_, n) => `${n}`.padEnd(500)))
  const rows = ({ type, seq, text }) => (type === 'note' ? { items: [{ id: seq, kind: 'text', text }] } : undefined)

  function world() {
    const folder = scratch()
    const [store, mirror, errors] = [jsonlStore(folder), new MemoryMirror(), []]
    const start = (options = {}) => {
      const feed = createFeed({ store, mirrors: { mirror }, rows, onError: (error) => errors.push(error), ...options })
      onTestFinished(() => feed.close())
      return feed
    }
    const once = async (options?) => {
      const feed = start(options)
      await feed.caughtUp()
      await feed.close()
    }
    const append = async (id: string, ...texts: string[]) => {
      const log = await store.open(id, { structural: () => true })
      log.appendAll(notes(...texts))
      await log.close()
    }
    const drift = async () => {
      const found = {}
      for await (const { chat, drift } of findDrift({ store, mirror, rows })) if (drift) found[chat] = drift
      return found
    }
    return { store, mirror, errors, start, once, append, drift, file: (id: string) => join(folder, `${id}.jsonl`) }
  }

  test('journals that were added, grew, were cut, replaced or deleted meanwhile are found, and mended at the start', async () => {
    const { store, mirror, once, append, drift, file } = world()
    for (const id of ['same', 'grown', 'cut', 'replaced', 'deleted', 'spoiled']) await store.create(id, notes('a', 'b'))
    await once()
    await store.create('added', notes('c'))
    await append('grown', 'c')
    writeFileSync(file('cut'), readFileSync(file('cut'), 'utf8').replace(/.*\n$/, ''))
    copyFileSync(file('added'), file('replaced'))
    rmSync(file('deleted'))
    writeFileSync(file('spoiled'), 'not a journal\n')
    expect(await drift()).toEqual({
      added: 'missing',
      grown: 'behind',
      cut: 'stale',
      replaced: 'stale',
      deleted: 'deleted',
      spoiled: 'deleted',
    })
    await once()
    const held = Object.fromEntries([...mirror.chats.keys()].map((id) => [id, mirror.texts(id).join('')]))
    expect(held).toEqual({ same: 'ab', grown: 'abc', cut: 'a', replaced: 'c', added: 'c' })
    expect(await drift()).toEqual({})
    mirror.chats.get('same').items.delete(2)
    expect(await drift()).toEqual({ same: 'different' })
  })

  test('50 restarts with no change write nothing, and another version of `rows` rebuilds', async () => {
    const { store, mirror, once } = world()
    await store.create('a', notes('x'))
    for (let n = 0; n <= 50; n++) await once()
    expect(mirror.writes).toHaveLength(1)
    await once({ version: 2, rows: ({ seq }) => ({ items: [{ id: seq + 10, kind: 'text', text: 'new' }] }) })
    expect(mirror.texts('a')).toEqual(['new'])
  })

  test('it finds changes that it was not told of, in the store and in the mirror', async () => {
    const { store, mirror, start, append } = world()
    start({ scanMs: 10 })
    await store.create('a', notes('x'))
    await append('a', 'y')
    await expect.poll(() => mirror.texts('a')).toEqual(['x', 'y'])
    await mirror.clear()
    await expect.poll(() => mirror.texts('a')).toEqual(['x', 'y'])
  })

  test('when batch 2 fails the cursor waits, the lag says why, and nothing is skipped', async () => {
    const { store, mirror, errors, start } = world()
    await store.create('a', many(3000))
    mirror.before = () => mirror.writes.length === 1 && Promise.reject(new Error('it is down'))
    const feed = start()
    await expect
      .poll(() => feed.lag().mirror)
      .toEqual({ chats: 1, caughtUp: false, error: { code: 'internal', message: 'it is down' } })
    expect(mirror.writes).toHaveLength(1)
    mirror.before = () => {}
    await feed.caughtUp('mirror')
    expect(mirror.writes.flatMap(({ batch }) => batch.items.map(({ text }) => text))).toEqual(
      many(3000).map(({ text }) => text),
    )
    expect([feed.lag().mirror, errors]).toEqual([{ chats: 0, caughtUp: true }, ['Mirror "mirror": it is down']])
  })

  test('an error is gone from the lag once a write works again, with the backlog still long', async () => {
    const { store, mirror, start } = world()
    for (const id of ['a', 'b', 'c']) await store.create(id, notes(id))
    const [feed, seen] = [start(), []]
    mirror.before = () => seen.push(feed.lag().mirror.error?.message) === 1 && Promise.reject(new Error('once'))
    await feed.caughtUp()
    expect(seen).toEqual([undefined, 'once', undefined, undefined])
  })

  test("a host's late word on a chat does not hide that it is gone", async () => {
    const { store, mirror, start } = world()
    await store.create('a', notes('x'))
    const feed = start()
    await feed.caughtUp()
    const last = await store.read('a').last()
    await store.remove('a')
    feed.scan()
    await feed.changed('a', last)
    await feed.caughtUp()
    expect(mirror.chats.size).toBe(0)
  })

  test('retries back off', async () => {
    const { mirror, start } = world()
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
    onTestFinished(() => void vi.useRealTimers())
    const tries = vi.spyOn(mirror, 'cursors').mockRejectedValue(new Error('down'))
    start()
    await vi.advanceTimersByTimeAsync(60_000)
    vi.useRealTimers()
    expect(tries).toHaveBeenCalledTimes(12)
  })

  test('a chat that always fails, and a mirror that hangs, hold up no other', async () => {
    const { store, mirror, start } = world()
    for (const id of ['a', 'poison', 'z']) await store.create(id, notes(id))
    const hanging = new MemoryMirror(true)
    hanging.before = () => new Promise(() => {})
    mirror.before = (chat) => chat === 'poison' && Promise.reject(new Error('no'))
    start({ mirrors: { mirror, hanging } })
    await expect.poll(() => [...mirror.chats.keys()].sort()).toEqual(['a', 'z'])
  })

  test('a delete that a scan finds goes before the backlog, and a chat that fails after it', async () => {
    const { store, mirror, start, append } = world()
    for (const id of ['a', 'b', 'gone']) await store.create(id, notes(id))
    const [feed, tried] = [start(), []]
    await feed.caughtUp()
    mirror.before = (chat) => tried.push(chat) && chat === 'poison' && Promise.reject(new Error('no'))
    await store.create('poison', notes('x'))
    for (const id of ['a', 'b']) await append(id, 'more')
    await store.remove('gone')
    void feed.changed('poison')
    feed.scan()
    await expect.poll(() => tried.length).toBeGreaterThan(4)
    const [first, second, third, fourth, fifth] = tried
    expect([first, second, fifth]).toEqual(['poison', 'gone', 'poison'])
    expect(new Set([third, fourth])).toEqual(new Set(['a', 'b']))
  })

  test('a change that comes during a failing write does not wait for the retry', async () => {
    const { store, mirror, start } = world()
    const feed = start()
    await feed.caughtUp()
    for (const id of ['poison', 'a']) await store.create(id, notes(id))
    const written = deferred()
    mirror.before = (chat) => {
      if (chat === 'a') return written.resolve()
      if (!mirror.chats.has('a')) void feed.changed('a')
      throw new Error('no')
    }
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
    void feed.changed('poison')
    await written.promise.finally(() => vi.useRealTimers())
    await expect.poll(() => mirror.texts('a')).toEqual(['a'])
  })

  test('a copy that went another way is replayed, though it ends in the very same line', async () => {
    const { store, mirror, once, drift, file } = world()
    await store.create('a', [])
    const older = readFileSync(file('a'))
    const goOn = async (text) => {
      writeFileSync(file('a'), older)
      const log = await store.open('a', { structural: () => true })
      log.appendAll([{ type: 'note', text, uuid: text }, { type: 'end' }])
      await log.close()
      return log.head
    }
    const head = await goOn('pear')
    await once()
    expect([await goOn('plum'), await drift()]).toEqual([head, { a: 'stale' }])
    await once()
    expect(mirror.texts('a')).toEqual(['plum'])
  })

  test('a mirror can read the current items of a chat that passes a filter', async () => {
    const { store, mirror, start, file } = world()
    const attach = vi.fn()
    await store.create('a', [...notes('x', 'y', 'z'), { type: 'drop', from: 4 }])
    const feed = start({
      mirrors: { mirror: Object.assign(mirror, { attach }) },
      rows: (entry) => rows(entry) ?? { dropFrom: entry.from, chat: { metadata: { owner: 1 } } },
    })
    const [{ read, has }] = attach.mock.lastCall
    expect(await read('a', { metadata: { owner: 1 } }, [3, 4])).toEqual([{ id: 3, kind: 'text', text: 'y' }])
    for (const filter of [{ metadata: { owner: '1' } }, { project: '/p' }])
      expect(await read('a', filter, [3])).toBeUndefined()
    await feed.caughtUp()
    const { cursor } = mirror.chats.get('a')
    expect(await has('a', cursor)).toBe(true)
    writeFileSync(file('a'), readFileSync(file('a'), 'utf8').replace(/.*\n$/, ''))
    expect([await has('a', cursor), await has('absent', cursor)]).toEqual([false, false])
    expect(await read('absent', {}, [3])).toBeUndefined()
  })

  test.each([Infinity, 2 ** 31])('with a scanMs of %d it scans only at the start', async (scanMs) => {
    const { store, start } = world()
    const list = vi.spyOn(store, 'list')
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] })
    onTestFinished(() => void vi.useRealTimers())
    const feed = start({ scanMs })
    await feed.caughtUp()
    vi.advanceTimersByTime(60_000)
    await feed.caughtUp()
    expect(list).toHaveBeenCalledTimes(1)
  })

  test.each([-1, NaN])('a scanMs of %d is refused', (scanMs) => {
    expect(() => world().start({ scanMs })).toThrow(/`scanMs` must be 0 or more/)
  })

  test("tools' inputs count towards the size of a batch", async () => {
    const { store, mirror, once } = world()
    await store.create('a', notes(...Array(3).fill('x'.repeat(2_000_000))))
    await once({ rows: ({ seq, text }) => ({ items: [{ id: seq, kind: 'tool', text: '', input: { text } }] }) })
    expect(mirror.writes.map(({ batch }) => batch.items.length)).toEqual([1, 1, 1])
  })

  test('a chat that was just written goes before the rest of a long rebuild', async () => {
    const { store, mirror, start, append } = world()
    await store.create('live', [])
    const feed = start()
    await feed.caughtUp()
    await store.create('long', many(5000))
    mirror.before = async () => {
      mirror.before = () => {}
      await append('live', 'now')
      void feed.changed('live')
    }
    feed.scan()
    await feed.caughtUp()
    expect(mirror.writes.slice(1, 4).map(({ chat }) => chat)).toEqual(['long', 'live', 'long'])
    expect(mirror.texts('long')).toHaveLength(5000)
  })

  test('two feeds on one mirror, one of them rebuilding, end with every row', async () => {
    const { store, mirror, errors, start, drift } = world()
    for (const id of ['a', 'b']) await store.create(id, many(2000))
    const feeds = [start(), start()]
    await expect.poll(() => mirror.writes.length).toBeGreaterThan(1)
    feeds[1].rebuild()
    await Promise.all(feeds.map((feed) => feed.caughtUp()))
    expect([await drift(), errors]).toEqual([{}, []])
  })

  test('half a surrogate pair never reaches a mirror', async () => {
    const { store, mirror, once } = world()
    await store.create('a', notes('half \ud83d'))
    await once({
      rows: (entry) => ({ ...rows(entry), chat: { title: entry.text, metadata: { [entry.text]: [entry.text] } } }),
    })
    expect(JSON.stringify([mirror.texts('a'), mirror.chats.get('a').chat]).match(/half \ufffd/g)).toHaveLength(4)
  })
})

describe('under a host', () => {
  async function world() {
    const home = scratch()
    const [agent, eager, detached] = [new Puppet(), new MemoryMirror(), new MemoryMirror(true)]
    const feed = createFeed({ store: jsonlStore(join(home, 'chats')), mirrors: { eager, detached }, onError() {} })
    onTestFinished(() => feed.close())
    const chat = await TestChat.create(home, { agents: { agent }, feed })
    await feed.caughtUp()
    return { agent, eager, detached, feed, chat }
  }

  test("the user's row is there before the turn starts, the reply's after its stream, and a detached mirror's after the turn", async () => {
    const { agent, eager, detached, feed, chat } = await world()
    const atStart = deferred()
    const start = agent.start.bind(agent)
    agent.start = (context) => {
      atStart.resolve(eager.texts(chat.id))
      return start(context)
    }
    // With the clock still, the turn can only start because the row has landed.
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] })
    await chat.send('question')
    expect(await atStart.promise.finally(() => vi.useRealTimers())).toEqual(['question'])

    const settled = async () => {
      await chat.read()
      await feed.caughtUp()
      return [eager.texts(chat.id), detached.texts(chat.id)]
    }
    agent.session.emit({ type: 'delta', text: 'ans' })
    agent.session.accept()
    expect(await settled()).toEqual([['question'], []])
    agent.session.emit({ type: 'text', text: 'answer' })
    expect(await settled()).toEqual([['question', 'answer'], []])
    agent.session.emit({ type: 'turn_end', outcome: 'done' })
    expect(await settled()).toEqual([
      ['question', 'answer'],
      ['question', 'answer'],
    ])
    await chat.host.remove(chat.id)
    await feed.caughtUp()
    expect([eager.chats.size, detached.chats.size]).toEqual([0, 0])
  })

  test("a title that the agent's program changed reaches the chat's row, and the lines around it add no items", async () => {
    const store = jsonlStore(scratch())
    const mirror = new MemoryMirror()
    await store.create('a', [
      { type: 'settings', title: 'Old', metadata: { owner: 1 } },
      { type: 'changed', title: 'New' },
      { type: 'changed', model: 'small' },
      { type: 'in_force', permissionMode: 'plan' },
      { type: 'revoke', scope: 'shell' },
    ])
    const feed = createFeed({ store, mirrors: { mirror } })
    onTestFinished(() => feed.close())
    await feed.caughtUp()
    expect(mirror.chats.get('a').chat).toMatchObject({ title: 'New', metadata: { owner: 1 } })
    expect(mirror.texts('a')).toEqual([])
  })

  test('a mirror is not given what waits for its fsync', async () => {
    const { agent, eager, feed, chat } = await world()
    await chat.send('question')
    await chat.until(() => agent.sent.length)
    const fsyncs = watchFsyncs()
    fsyncs.hold()
    agent.session.emit({ type: 'text', text: 'unsynced' })
    await feed.caughtUp()
    const held = eager.texts(chat.id)
    fsyncs.release()
    expect(held).toEqual(['question'])
    await expect.poll(() => eager.texts(chat.id)).toEqual(['question', 'unsynced'])
  })

  test.each(['hangs', 'fails'])(
    'chats work, and Stop withdraws, while a mirror %s; then it catches up',
    async (how) => {
      const { agent, eager, feed, chat } = await world()
      const gate = deferred()
      eager.before = () => (how === 'hangs' ? gate.promise : Promise.reject(new Error('locked')))
      await Promise.all([chat.send('never'), chat.stop()])
      await chat.send('question')
      await chat.until(() => agent.sent.length)
      agent.session.reply('answer')
      await chat.status('idle')
      eager.before = () => {}
      gate.resolve()
      await feed.caughtUp()
      expect(agent.sent).toEqual(['question'])
      expect([...eager.chats.get(chat.id).items.values()].map(({ text, status }) => `${text} ${status}`)).toEqual([
        'never withdrawn',
        'question done',
        'answer done',
      ])
    },
  )
})
