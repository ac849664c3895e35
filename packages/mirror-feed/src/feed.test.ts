import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { deferred } from '@inkfirst/core/internal'
import { mirrorChecks } from '@inkfirst/core/testing'
import { jsonlStore } from '@inkfirst/jsonl-store'
import { MemoryMirror, Puppet, scratch, TestChat, watchFsyncs } from '@inkfirst/lab'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { createFeed, findDrift } from './index.ts'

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
