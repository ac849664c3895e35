import { join } from 'node:path'
import { setImmediate as nextTick } from 'node:timers/promises'
import { createQueue } from '@inkfirst/journal-queue'
import { openLog } from '@inkfirst/jsonl-store'
import { fillDiskAt, linesOf, scratch, watchFsyncs } from '@inkfirst/lab'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { createSink, type SinkOptions } from '../src/index.ts'

type Event = { type: string; data?: unknown }

const MIB = 1024 * 1024
const coded = (code: string) => expect.objectContaining({ code })

/** An unbound sink, and a queue over a real file that counts its entries. Types in capitals are structural. */
async function start(options?: SinkOptions<string>) {
  const path = join(scratch(), 'a.jsonl')
  const log = await openLog<Event>(path, { structural: ({ type }) => /^[A-Z]/.test(type), syncIntervalMs: Infinity })
  const fsyncs = watchFsyncs()
  const queue = createQueue({ log, state: 0, reduce: (count) => count + 1 })
  onTestFinished(async () => {
    fsyncs.release()
    await queue.close().catch(() => {})
  })
  const shown: string[] = []
  queue.subscribe(({ entries }) => shown.push(...entries.map(({ type }) => type)))
  const sink = createSink<Event, string>(options)
  const emit = (type: string, times = 1) => {
    for (let i = 0; i < times; i++) sink.emit({ type })
  }
  const isReady = () => Promise.race([sink.ready().then(() => true), nextTick(false)])
  const inFile = () =>
    linesOf(path)
      .slice(1)
      .map(({ type }) => type)
  return { fsyncs, queue, sink, emit, isReady, inFile, shown }
}

describe('bound', () => {
  it("hands each event over in the same tick, in order with the queue's other writes", async () => {
    const { queue, sink, emit, inFile, shown } = await start()
    sink.bind(queue)
    emit('a')
    expect([inFile(), shown]).toEqual([['a'], ['a']])
    queue.write(() => [{ type: 'Stop' }])
    emit('b')
    expect(inFile()).toEqual(['a', 'Stop', 'b'])
  })

  it('writes what `decide` makes of each event and the current state', async () => {
    const { queue, sink, emit, inFile } = await start()
    emit('a')
    sink.bind(queue, (count, { type }) => (type === 'drop' ? [] : [{ type }, { type: `after ${count}` }]))
    emit('drop')
    emit('b')
    expect(inFile()).toEqual(['a', 'after 0', 'b', 'after 2'])
  })

  it('throws a failed append to the emitter, and goes on', async () => {
    const { queue, sink, emit, isReady, shown } = await start({ maxEvents: 1 })
    sink.bind(queue)
    const makeRoom = fillDiskAt(/big/)
    expect(() => emit('big')).toThrow(coded('write_failed'))
    makeRoom()
    emit('a')
    expect([shown, await isReady()]).toEqual([['a'], true])
  })

  it('refuses a second queue', async () => {
    const { queue, sink } = await start()
    sink.bind(queue)
    expect(() => sink.bind(queue)).toThrow(expect.objectContaining({ name: 'SinkError', code: 'already_bound' }))
  })
})

describe('unbound', () => {
  it('buffers in order, and hands it all over before bind returns', async () => {
    const { queue, sink, emit, inFile } = await start()
    for (const type of ['a', 'B', 'c']) emit(type)
    expect(inFile()).toEqual([])
    sink.bind(queue)
    expect(inFile()).toEqual(['a', 'B', 'c'])
  })

  it('puts an event that is emitted during the hand-over behind the buffer', async () => {
    const { queue, sink, emit, inFile } = await start()
    queue.subscribe(({ entries }) => entries[0]!.type === 'a' && emit('c'))
    emit('a')
    emit('b')
    sink.bind(queue)
    expect(inFile()).toEqual(['a', 'b', 'c'])
  })

  it('throws from bind for a malformed event, after it has handed over the rest', async () => {
    const { queue, sink, emit, isReady, inFile } = await start({ maxEvents: 1 })
    for (const type of ['a', '', 'b']) emit(type)
    expect(() => sink.bind(queue)).toThrow(coded('invalid_event'))
    emit('c')
    expect([inFile(), await isReady()]).toEqual([['a', 'b', 'c'], true])
  })
})

describe('backpressure', () => {
  it('pauses at 512 events that wait for their release, and still takes more', async () => {
    const { fsyncs, queue, sink, emit, isReady, inFile } = await start()
    sink.bind(queue)
    fsyncs.hold()
    emit('A')
    emit('b', 510)
    expect(await isReady()).toBe(true)
    emit('b')
    expect(await isReady()).toBe(false)
    emit('b')
    expect(inFile()).toHaveLength(513)
    const waiting = sink.ready()
    await fsyncs.finishOne()
    await waiting
  })

  it.each([
    [256, true],
    [257, false],
  ])('resumes at half: with %i events left, ready is %s', async (left, ready) => {
    const { fsyncs, queue, sink, emit, isReady } = await start()
    sink.bind(queue)
    fsyncs.hold()
    emit('A', 512 - left)
    await nextTick()
    emit('B', left)
    expect(await isReady()).toBe(false)
    await fsyncs.finishOne()
    expect(await isReady()).toBe(ready)
  })

  it.each([
    [8 * MIB, true],
    [8 * MIB + 1, false],
  ])('pauses at 16 MiB and resumes at half: with %i bytes left, ready is %s', async (left, ready) => {
    const { fsyncs, queue, sink, emit, isReady } = await start()
    sink.bind(queue)
    fsyncs.hold()
    // Each type is one byte.
    sink.emit({ type: 'A', data: 'x'.repeat(16 * MIB - left - 1) })
    await nextTick()
    sink.emit({ type: 'B', data: 'x'.repeat(left - 2) })
    expect(await isReady()).toBe(true)
    emit('b')
    expect(await isReady()).toBe(false)
    await fsyncs.finishOne()
    expect(await isReady()).toBe(ready)
  })

  it('counts the UTF-8 bytes of nested strings, and survives a cycle', async () => {
    const { sink, isReady } = await start({ maxBytes: 100 })
    const data: unknown[] = [{ text: 'é'.repeat(50) }]
    data.push(data)
    sink.emit({ type: 'a', data })
    expect(await isReady()).toBe(false)
  })

  it('never pauses for events that are released at once', async () => {
    const { queue, sink, emit, isReady } = await start()
    sink.bind(queue)
    emit('a', 2000)
    expect(await isReady()).toBe(true)
  })

  it('does not count an event that was released before the next came', async () => {
    const { fsyncs, queue, sink, emit, isReady } = await start({ maxEvents: 2 })
    sink.bind(queue)
    for (const type of ['A', 'B', 'C']) {
      fsyncs.hold()
      emit(type)
      expect(await isReady()).toBe(true)
      fsyncs.release()
      await queue.released()
    }
  })

  it('counts the unbound buffer, until its events are released', async () => {
    const { fsyncs, queue, sink, emit, isReady } = await start()
    fsyncs.hold()
    emit('A', 512)
    expect(await isReady()).toBe(false)
    sink.bind(queue)
    expect(await isReady()).toBe(false)
    await fsyncs.finishOne()
    expect(await isReady()).toBe(true)
  })

  it('counts a buffered event once as it is handed over', async () => {
    const { fsyncs, queue, sink, emit, isReady } = await start()
    fsyncs.hold()
    emit('A', 511)
    sink.bind(queue)
    expect(await isReady()).toBe(true)
  })

  it('leaves no agent waiting on an fsync that failed', async () => {
    const { fsyncs, queue, sink, emit } = await start({ maxEvents: 2 })
    sink.bind(queue)
    fsyncs.failNext()
    emit('A', 2)
    await sink.ready()
    expect(() => emit('b')).toThrow(coded('sync_failed'))
  })
})

describe('a hint', () => {
  it('goes out in the same tick, unbound or behind an fsync, with no line and no backpressure', async () => {
    const onHint = vi.fn()
    const { fsyncs, queue, sink, emit, isReady, inFile } = await start({ onHint, maxEvents: 2 })
    sink.hint('starting')
    sink.bind(queue)
    fsyncs.hold()
    emit('A')
    sink.hint('retrying')
    expect(onHint.mock.calls).toEqual([['starting'], ['retrying']])
    expect([inFile(), await isReady()]).toEqual([['A'], true])
  })
})

describe('closing', () => {
  it('lands all that was handed over, and refuses what comes later', async () => {
    const onHint = vi.fn()
    const { queue, sink, emit, inFile, shown } = await start({ onHint })
    sink.bind(queue)
    emit('A')
    emit('b')
    sink.close()
    sink.close()
    expect(() => emit('c')).toThrow(coded('closed'))
    sink.hint('late')
    await queue.close()
    expect([inFile(), shown, onHint.mock.calls]).toEqual([['A', 'b'], ['A', 'b'], []])
  })

  it('inside a write still lands an event that waits behind that write', async () => {
    const { queue, sink, emit, inFile } = await start()
    sink.bind(queue)
    queue.write(() => {
      emit('b')
      sink.close()
      return [{ type: 'a' }]
    })
    expect(inFile()).toEqual(['a', 'b'])
  })

  it('during the hand-over still lands the whole buffer', async () => {
    const { queue, sink, emit, inFile } = await start()
    queue.subscribe(() => sink.close())
    emit('a', 3)
    sink.bind(queue)
    expect(inFile()).toEqual(['a', 'a', 'a'])
  })

  it('drops what was never bound, and wakes a paused agent', async () => {
    const { queue, sink, emit, inFile } = await start()
    emit('a', 512)
    const waiting = sink.ready()
    sink.close()
    await waiting
    expect(() => sink.bind(queue)).toThrow(coded('closed'))
    expect(inFile()).toEqual([])
  })
})
