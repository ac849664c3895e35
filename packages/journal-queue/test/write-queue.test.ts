import { join } from 'node:path'
import { setImmediate as nextTick } from 'node:timers/promises'
import { openLog } from '@inkfirst/jsonl-store'
import { fillDiskAt, linesOf, scratch, watchFsyncs } from '@inkfirst/lab'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { createQueue, type QueueOptions } from '../src/index.ts'

type Event = { type: string }

const coded = (code: string) => expect.objectContaining({ code })
const broken = (message: string) => () => {
  throw new Error(message)
}

/** A queue over a real file, whose state lists the types so far. Types in capitals are structural. */
async function start(options: Partial<QueueOptions<string[], Event>> = {}) {
  const path = join(scratch(), 'a.jsonl')
  const log = await openLog<Event>(path, { structural: ({ type }) => /^[A-Z]/.test(type), syncIntervalMs: Infinity })
  const fsyncs = watchFsyncs()
  const queue = createQueue<string[], Event>({
    log,
    state: [],
    reduce: (state, { type }) => [...state, type],
    ...options,
  })
  onTestFinished(async () => {
    fsyncs.release()
    await queue.close().catch(() => {})
  })
  const listen = () => {
    const heard: string[] = []
    queue.subscribe(({ entries }) => heard.push(...entries.map(({ type }) => type)))
    return heard
  }
  const write = (...types: string[]) => queue.write(() => types.map((type) => ({ type })))
  const inFile = () =>
    linesOf(path)
      .slice(1)
      .map(({ type }) => type)
  return { path, log, fsyncs, queue, write, inFile, listen, shown: listen() }
}

describe('a write', () => {
  it('is in the file and the fold when its call returns, and the next decides from it', async () => {
    const { queue, write, inFile } = await start()
    write('A', 'b')
    expect([inFile(), queue.state]).toEqual([
      ['A', 'b'],
      ['A', 'b'],
    ])
    queue.write((state) => [{ type: state.join('') }])
    expect(inFile()).toEqual(['A', 'b', 'Ab'])
  })

  it('of no events changes and shows nothing', async () => {
    const { queue, write } = await start()
    const subscriber = vi.fn()
    queue.subscribe(subscriber)
    write()
    expect([queue.state, queue.holding, subscriber.mock.calls]).toEqual([[], false, []])
  })

  it('from inside a write runs after it, in the order of issue, before the outer call returns', async () => {
    const { queue, write, inFile, shown } = await start()
    queue.write(() => {
      queue.write((state) => {
        write('d')
        return [{ type: `b after ${state.join()}` }]
      })
      write('c')
      expect([inFile(), queue.holding]).toEqual([[], true])
      return [{ type: 'a' }]
    })
    expect(inFile()).toEqual(['a', 'b after a', 'c', 'd'])
    expect([queue.state, shown]).toEqual([inFile(), inFile()])
  })

  it('that issues a long chain of others does not deepen the stack', async () => {
    const { queue, inFile } = await start()
    const link = (left: number) => () => {
      if (left === 0) return [{ type: 'end' }]
      queue.write(link(left - 1))
      return []
    }
    queue.write(link(100_000))
    expect(inFile()).toEqual(['end'])
  })

  it.each([
    ['an async body', async () => [{ type: 'a' }]],
    ['a body that returns nothing', () => {}],
    ['a body that returns one event', () => ({ type: 'a' })],
    ['events in place of a body', [{ type: 'a' }]],
    ['no body', undefined],
  ])('is refused with %s', async (_, body) => {
    const { queue, write, inFile } = await start()
    expect(() => queue.write(body as never)).toThrow(coded('invalid_write'))
    write('b')
    expect(inFile()).toEqual(['b'])
  })
})

describe('a write that fails', () => {
  it('on a full disk changes no state, shows nothing and does not wedge the queue', async () => {
    const { path, log, queue, write, shown } = await start()
    write('a')
    const before = { state: queue.state, cursor: log.head }
    const makeRoom = fillDiskAt(/Big/)
    expect(() => write('b', 'Big')).toThrow(coded('write_failed'))
    expect([queue.state, shown, queue.holding, await queue.released()]).toEqual([['a'], ['a'], false, before])
    makeRoom()
    write('c')
    expect(shown).toEqual(['a', 'c'])
    expect(linesOf(path).map(({ seq }) => seq)).toEqual([1, 2, 3])
  })

  it('for one malformed event writes none of the others', async () => {
    const { queue, write, inFile, shown } = await start()
    expect(() => write('a', '')).toThrow(coded('invalid_event'))
    expect([inFile(), queue.state, shown]).toEqual([[], [], []])
  })

  it('inside another is thrown by the outer call, and the rest still land', async () => {
    const { queue, write, shown } = await start()
    const outer = () => {
      queue.write(broken('inner'))
      write('b')
      return [{ type: 'a' }]
    }
    expect(() => queue.write(outer)).toThrow('inner')
    expect(shown).toEqual(['a', 'b'])
  })

  it('beside another is thrown together with it', async () => {
    const { queue } = await start()
    const outer = () => {
      queue.write(broken('inner'))
      throw new Error('outer')
    }
    expect(() => queue.write(outer)).toThrow(
      expect.objectContaining({ errors: [new Error('outer'), new Error('inner')] }),
    )
  })

  it('in the reducer is thrown, and what reached the file is still shown', async () => {
    const { write, inFile, shown } = await start({
      reduce: (state, { type }) => (type === 'bad' ? broken('no')() : state),
    })
    expect(() => write('bad')).toThrow('no')
    write('a')
    expect([shown, inFile()]).toEqual([
      ['bad', 'a'],
      ['bad', 'a'],
    ])
  })
})

describe('release', () => {
  it('of a timed entry with nothing ahead is in the same tick, once the write has unwound', async () => {
    const { log, queue, write, inFile } = await start()
    const seen: unknown[] = []
    queue.subscribe((batch) => seen.push(batch, inFile(), queue.shown))
    write('a')
    const cursor = log.head
    expect(seen).toEqual([{ entries: [{ type: 'a', seq: 2 }], cursor }, ['a'], { state: ['a'], cursor }])
  })

  it('of a structural entry, and of all behind it, waits for its own fsync and keeps the order', async () => {
    const { fsyncs, queue, write, shown } = await start()
    fsyncs.hold()
    for (const type of ['a', 'B', 'c']) write(type)
    await nextTick()
    for (const type of ['d', 'E', 'f']) write(type)
    await nextTick()
    expect([shown, queue.shown.state, queue.state.length, queue.holding]).toEqual([['a'], ['a'], 6, true])
    await fsyncs.finishOne()
    expect(shown).toEqual(['a', 'B', 'c', 'd'])
    await fsyncs.finishOne()
    expect([shown, queue.holding]).toEqual([['a', 'B', 'c', 'd', 'E', 'f'], false])
  })

  it('keeps the order whichever microtask a write falls in as an fsync ends', async () => {
    const { log, queue, write, shown } = await start()
    write('A')
    await log.synced()
    for (let i = 0; i < 12; i++) {
      write(i % 4 === 3 ? `B${i}` : `b${i}`)
      await Promise.resolve()
    }
    await queue.released()
    expect(shown).toEqual(queue.state)
  })

  it('is awaited by released(), which keeps the state and cursor of its call', async () => {
    const { log, fsyncs, queue, write } = await start()
    fsyncs.hold()
    write('A')
    const cursor = log.head
    const released = vi.fn()
    void queue.released().then(released)
    write('b')
    await nextTick()
    expect(released).not.toHaveBeenCalled()
    await fsyncs.finishOne()
    expect(released.mock.calls).toEqual([[{ state: ['A'], cursor }]])
  })

  it('is awaited for the running write too, by a released() inside it', async () => {
    const { queue, shown } = await start()
    let released
    queue.write(() => {
      released = queue.released().then(({ state }) => [state, [...shown]])
      return [{ type: 'A' }]
    })
    await expect(released).resolves.toEqual([['A'], ['A']])
  })

  it('never comes for what a failed fsync held, and released() says so', async () => {
    const { fsyncs, queue, write, shown } = await start()
    write('a')
    fsyncs.failNext()
    write('B')
    write('c')
    await expect(queue.released()).rejects.toEqual(coded('sync_failed'))
    await expect(queue.released()).rejects.toEqual(coded('sync_failed'))
    expect(() => write('d')).toThrow(coded('sync_failed'))
    await queue.close()
    expect([shown, queue.shown.state]).toEqual([['a'], ['a']])
  })
})

describe('a subscriber', () => {
  it('may write: that lands at once, and everyone hears it after the batch in hand', async () => {
    const { queue, write, inFile, listen, shown } = await start()
    let landed
    queue.subscribe(({ entries }) => {
      if (entries[0]!.type !== 'a') return
      write('b')
      landed = inFile()
    })
    const later = listen()
    write('a')
    expect([landed, shown, later]).toEqual([
      ['a', 'b'],
      ['a', 'b'],
      ['a', 'b'],
    ])
  })

  it('that throws is reported, and disturbs neither the writer nor the others', async () => {
    const onSubscriberError = vi.fn()
    const { queue, write, listen } = await start({ onSubscriberError })
    queue.subscribe(broken('no'))
    const later = listen()
    write('a')
    write('B')
    await queue.released()
    expect(later).toEqual(['a', 'B'])
    expect(onSubscriberError.mock.calls).toEqual([[new Error('no')], [new Error('no')]])
  })

  it('that throws does not wedge the queue when the report throws too', async () => {
    const logged = vi.spyOn(console, 'error').mockImplementation(() => {})
    const { queue, write, shown } = await start({ onSubscriberError: broken('again') })
    queue.subscribe(broken('no'))
    write('a')
    write('b')
    expect(shown).toEqual(['a', 'b'])
    expect(logged).toHaveBeenCalledWith(new Error('again'))
  })

  it('hears nothing once it is unsubscribed, not even the batch in hand', async () => {
    const { queue, write } = await start()
    const second = vi.fn()
    queue.subscribe(() => unsubscribe())
    const unsubscribe = queue.subscribe(second)
    write('a')
    expect(second).not.toHaveBeenCalled()
  })

  it('that joins at any time hears exactly what follows `shown`', async () => {
    const { queue, write, listen } = await start()
    const joined: [string[], string[]][] = []
    const joinNow = () => joined.push([queue.shown.state, listen()])
    queue.subscribe(joinNow)
    for (const type of ['a', 'B', 'c']) {
      write(type)
      joinNow()
    }
    await queue.released()
    expect(joined.map((parts) => parts.flat().join(''))).toEqual(Array(5).fill('aBc'))
  })
})

describe('close', () => {
  it('refuses later writes, releases all that was written, syncs and unlocks', async () => {
    const { path, fsyncs, queue, write, shown } = await start()
    write('A', 'b')
    const closing = queue.close()
    expect(() => write('c')).toThrow(expect.objectContaining({ name: 'QueueError', code: 'closed' }))
    await Promise.all([closing, queue.close()])
    expect([shown, fsyncs.count]).toEqual([['A', 'b'], 2])
    await (await openLog(path, { structural: () => true })).close()
  })

  it('from inside a write lets it land, with those it issued before', async () => {
    const { queue, write, shown } = await start()
    queue.write(() => {
      write('B')
      void queue.close()
      return [{ type: 'a' }]
    })
    await queue.close()
    expect(shown).toEqual(['a', 'B'])
  })

  it('rejects if the fsync that it waits for fails, and still unlocks', async () => {
    const { path, fsyncs, queue, write } = await start()
    fsyncs.failNext()
    write('A')
    await expect(queue.close()).rejects.toEqual(coded('sync_failed'))
    await (await openLog(path, { structural: () => true })).close()
  })
})
