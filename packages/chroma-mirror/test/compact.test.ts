import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { CACHE, isAlive, readAddress, scratch } from '@inkfirst/lab'
import { expect, onTestFinished, test, vi } from 'vitest'
import { chromaMirror } from '../src/index.ts'
import { localChroma } from '../src/server/index.ts'
import { numbered, said } from './world.ts'

// The mirror moves a vector's first 8 numbers, and Chroma's index scales it to length 1. So each vector here ends in a run
// of equal numbers and a run of their negatives, whose bytes can be recognised at any scale.
const RUNS = { secret: 11, kept: 13 }
const vectorOf = (text) =>
  Array.from({ length: 40 }, (_, n) => {
    const run = RUNS[text]
    if (!run || n < 8 || n >= 8 + 2 * run) return Math.sin(n * (1 + Number(/\d+/.exec(text) ?? 0)))
    return n < 8 + run ? 0.3 : -0.3
  })

/** The names of the files that hold the vector of a text. */
function holders(folder, text) {
  const run = RUNS[text]
  const pattern = new RegExp(`([^]{3})([=>])(?:\\1\\2){${run - 1}}(?:\\1[\\xbd\\xbe]){${run}}(?!\\1[\\xbd\\xbe])`)
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && pattern.test(readFileSync(join(entry.parentPath, entry.name), 'latin1')))
    .map(({ name }) => name)
}

function open(folder, options = {}) {
  const generate = vi.fn(async (texts) => texts.map(vectorOf))
  const onProgress = vi.fn()
  const server = localChroma({ folder, cacheDir: CACHE, onProgress })
  const mirror = chromaMirror({ server, embeddingFunction: { name: 'runs', generate }, ...options })
  const close = () => mirror.close().then(() => server.close())
  onTestFinished(close)
  return { mirror, server, generate, onProgress, close }
}

async function filled(others = 0, options = {}) {
  const folder = scratch()
  const first = open(folder, options)
  await first.mirror.apply('gone', { items: [said(1, 'secret')], cursor: 'g' })
  const items = [...numbered(others), said(5000, 'kept')]
  await first.mirror.apply('stays', { chat: { metadata: { owner: 'ann' } }, items, cursor: 's' })
  return { folder, ...first }
}

test("a deleted chat's vectors leave the files at close, and the others stay without being embedded again", async () => {
  // Chroma writes its index files only after 1,000 records.
  const { folder, mirror, close } = await filled(1100)
  await mirror.purge('gone')
  expect(holders(folder, 'secret')).toContain('data_level0.bin')
  await close()
  expect(holders(folder, 'secret')).toEqual([])
  expect(holders(folder, 'kept')).not.toEqual([])

  const next = open(folder)
  expect(await next.mirror.cursors()).toEqual(new Map([['stays', 's']]))
  expect(await next.mirror.itemIds('stays')).toHaveLength(1101)
  const [hit] = await next.mirror.search({ text: 'kept', metadata: { owner: 'ann' } })
  expect([hit.item, hit.distance < 0.01]).toEqual([5000, true])
  await next.mirror.apply('stays', { items: [said(5001, 'later')], after: 's', cursor: 't' })
  await next.close()
  expect(next.generate.mock.calls).toEqual([[['kept']], [['later']]])
  expect(next.onProgress.mock.calls).toEqual([['Starting Chroma']])
})

test.each([
  ['a rewind', (mirror) => mirror.apply('gone', { dropFrom: 0, after: 'g', cursor: 'h' })],
  ['a rebuild', (mirror) => mirror.clear()],
])('so do those that %s by another process removed, with their stored text', async (_, remove) => {
  const { folder, close } = await filled(0, { storeText: true })
  await remove(open(folder, { storeText: true }).mirror)
  expect(holders(folder, 'secret')).toContain('chroma.sqlite3')
  await close()
  expect(holders(folder, 'secret')).toEqual([])
  expect(readFileSync(join(folder, 'db/chroma.sqlite3')).includes('secret')).toBe(false)
})

test('after a crash they leave at the next start, with what an interrupted compaction left', async () => {
  const { folder, mirror, server } = await filled(0, { storeText: true })
  await mirror.purge('gone')
  const { pid } = await readAddress(folder)
  process.kill(pid, 'SIGKILL')
  await expect.poll(() => isAlive(pid)).toBe(false)
  mkdirSync(join(folder, 'db-compacting/new'), { recursive: true })
  expect(holders(folder, 'secret')).not.toEqual([])
  await expect.poll(() => mirror.cursors()).toEqual(new Map([['stays', 's']]))
  expect([holders(folder, 'secret'), existsSync(join(folder, 'db-compacting'))]).toEqual([[], false])
  expect(await mirror.search({ text: 'kept' })).toMatchObject([{ snippet: 'kept' }])
  await server.close()
})

test('a database with deletes that can no longer be read is dropped, for the feed to fill again', async () => {
  const folder = scratch()
  mkdirSync(join(folder, 'db'))
  for (const name of ['tenant', 'has-deletes', 'chroma.sqlite3'])
    writeFileSync(join(folder, 'db', name), 'spoilt'.repeat(5))
  expect(await open(folder).mirror.cursors()).toEqual(new Map())
  expect(readFileSync(join(folder, 'db/chroma.sqlite3')).includes('spoilt')).toBe(false)
})
