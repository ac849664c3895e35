import { setImmediate as nextTick } from 'node:timers/promises'
import { watchFsyncs } from '@inkfirst/lab'
import { afterEach, beforeEach, expect, it, onTestFinished, vi } from 'vitest'
import { fileWith, HEADER, open } from './logs.ts'

const STRUCTURAL = [
  'user',
  'assistant',
  'pippa_start',
  'pippa_session',
  'pippa_tool_use',
  'pippa_tool_result',
  'pippa_usage',
  'pippa_emotion',
  'pippa_done',
  'pippa_error',
  'pippa_user_aborted',
]
const TIMED = ['pippa_text_delta', 'pippa_thinking_delta', 'pippa_compaction', 'pippa_segment_sealed']
const DELTA = 'pippa_text_delta'

beforeEach(() => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] })
})
afterEach(() => {
  vi.useRealTimers()
})

/** Each fsync waits for `finishOne`. */
async function start(options = {}) {
  const log = await open(fileWith(HEADER), { structural: ({ type }) => STRUCTURAL.includes(type), ...options })
  const fsyncs = watchFsyncs()
  fsyncs.hold()
  onTestFinished(() => fsyncs.release())
  /** Lets time pass, appends, and returns how many fsyncs have been started. */
  const after = async (ms: number, ...types: string[]) => {
    vi.advanceTimersByTime(ms)
    for (const type of types) log.append({ type })
    await nextTick()
    return fsyncs.count
  }
  return { log, fsyncs, after }
}

it.each(STRUCTURAL)('starts an fsync for %s in the same tick, and is synced only when it ends', async (type) => {
  const { log, fsyncs } = await start()
  log.append({ type })
  await Promise.resolve()
  expect(fsyncs.count).toBe(1)
  const synced = vi.fn()
  void log.synced().then(synced)
  await nextTick()
  expect([log.awaitingSync, synced.mock.calls.length]).toEqual([true, 0])
  await fsyncs.finishOne()
  expect([log.awaitingSync, synced.mock.calls.length]).toEqual([false, 1])
})

it.each(TIMED)('starts an fsync for %s only when its append finds 250 ms gone, and waits for none', async (type) => {
  const { log, fsyncs, after } = await start()
  expect([await after(0, type), await after(249, type), await after(1, type)]).toEqual([0, 0, 1])
  expect(log.awaitingSync).toBe(false)
  await log.synced()
  await fsyncs.finishOne()
  expect([await after(249, type), await after(1, type)]).toEqual([1, 2])
})

it('counts the 250 ms from a structural fsync too', async () => {
  const { fsyncs, after } = await start()
  await after(200, 'user')
  await fsyncs.finishOne()
  expect([await after(249, DELTA), await after(1, DELTA)]).toEqual([1, 2])
})

it('takes another interval from syncIntervalMs', async () => {
  const { after } = await start({ syncIntervalMs: 1000 })
  expect([await after(999, DELTA), await after(1, DELTA)]).toEqual([0, 1])
})

it('syncs a write of several lines if any one is structural', async () => {
  const { log, after } = await start()
  log.appendAll([{ type: DELTA }, { type: 'user' }, { type: DELTA }])
  expect(await after(0)).toBe(1)
})

it('covers a burst with one fsync', async () => {
  const { log, fsyncs, after } = await start()
  await after(0, ...STRUCTURAL, ...TIMED)
  await fsyncs.finishOne()
  expect([await after(0), log.awaitingSync]).toEqual([1, false])
})

it('has one fsync in flight, and the next covers all that came meanwhile', async () => {
  const { log, fsyncs, after } = await start()
  await after(0, 'user')
  const first = log.synced()
  expect([await after(1, 'assistant'), await after(300, DELTA), await after(1, 'pippa_done')]).toEqual([1, 1, 1])
  await fsyncs.finishOne()
  await first
  expect([fsyncs.count, log.awaitingSync]).toEqual([2, true])
  await fsyncs.finishOne()
  expect([fsyncs.count, log.awaitingSync]).toEqual([2, false])
})

it('does not take a timed fsync in flight to cover a later structural line', async () => {
  const { log, fsyncs, after } = await start()
  await after(250, DELTA)
  await after(0, 'user')
  await fsyncs.finishOne()
  expect([fsyncs.count, log.awaitingSync]).toEqual([2, true])
})

it('leaves a quiet stream unsynced until the next append', async () => {
  const { after } = await start()
  expect([await after(0, DELTA), await after(60_000), await after(0, DELTA)]).toEqual([0, 0, 1])
})

it('syncs a quiet stream once with syncWhenIdle, when its 250 ms are up', async () => {
  const { fsyncs, after } = await start({ syncWhenIdle: true })
  expect([await after(100, DELTA), await after(100, DELTA), await after(49), await after(1)]).toEqual([0, 0, 0, 1])
  await fsyncs.finishOne()
  expect(await after(60_000)).toBe(1)
})

it('syncs an idle line that was written while an fsync was in flight', async () => {
  const { fsyncs, after } = await start({ syncWhenIdle: true })
  await after(0, 'user')
  await after(10, DELTA)
  await fsyncs.finishOne()
  expect([await after(239), await after(1)]).toEqual([1, 2])
})

it('drops the idle timer when another fsync covers its lines', async () => {
  const { after } = await start({ syncWhenIdle: true })
  await after(0, DELTA)
  expect(vi.getTimerCount()).toBe(1)
  await after(0, 'user')
  expect(vi.getTimerCount()).toBe(0)
})

it('syncs at the close, after the fsync in flight, and leaves no timer', async () => {
  const { log, fsyncs, after } = await start({ syncWhenIdle: true })
  await after(0, 'user')
  await after(0, DELTA)
  const closed = vi.fn()
  const closing = log.close().then(closed)
  expect(await after(0)).toBe(1)
  await fsyncs.finishOne()
  expect([fsyncs.count, closed.mock.calls.length]).toEqual([2, 0])
  await fsyncs.finishOne()
  await closing
  expect(vi.getTimerCount()).toBe(0)
})

it('syncs a file on opening it for writing', async () => {
  const fsyncs = watchFsyncs()
  await open(fileWith(HEADER))
  expect(fsyncs.count).toBe(1)
})
