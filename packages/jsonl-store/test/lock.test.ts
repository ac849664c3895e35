import { once } from 'node:events'
import { appendFileSync, closeSync, openSync, symlinkSync } from 'node:fs'
import { dirname } from 'node:path'
import { tryLock } from 'fs-native-extensions'
import { expect, it } from 'vitest'
import { backward, coded, contentsOf, fileWith, forward, HEADER, newPath, open, readerOf, seqs } from './logs.ts'
import { startScript } from './other-process.ts'

const WRITER = `
  import { openLog } from './index.mjs'
  const log = await openLog(process.argv[2], { structural: () => false })
  log.append({ type: 'note' })
  console.log('ready')
  process.stdin.on('end', () => log.close()).resume()
`

/** Another process, which holds the log open. */
async function startWriter(path: string) {
  const child = await startScript(WRITER, path)
  await once(child.stdout, 'data')
  return child
}

it('keeps out a second process until the first is killed, and loses no unsynced line', async () => {
  const path = newPath()
  const child = await startWriter(path)
  // As if the writer were in the middle of a line, which nobody else may repair.
  appendFileSync(path, '{"type')
  const before = contentsOf(dirname(path))
  await expect(open(path)).rejects.toMatchObject({ code: 'locked', message: expect.stringContaining(path) })
  for (const read of [forward, backward]) expect(seqs(await read(readerOf(path)))).toEqual([2])
  expect(contentsOf(dirname(path))).toEqual(before)

  child.kill('SIGKILL')
  await once(child, 'exit')
  // With its writer gone, the half line is damage.
  for (const read of [forward, backward]) expect(seqs(await read(readerOf(path)))).toEqual([2, 2.5])
  expect((await open(path)).append({ type: 'note' }).seq).toBe(3)
})

it('keeps out a second writer in the same process, by any name, even after a reader has closed the file', async () => {
  const path = newPath()
  const log = await open(path)
  await forward(log)
  symlinkSync(path, `${path}.link`)
  await expect(open(path)).rejects.toThrow(coded('locked'))
  await expect(open(`${path}.link`)).rejects.toThrow(coded('locked'))
  await log.close()
  expect((await open(path)).head).toBe(log.head)
})

it('lets one of many writers that start together create the file', async () => {
  const path = newPath()
  const results = await Promise.allSettled([open(path), open(path), open(path)])
  expect(results.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected', 'rejected'])
  expect((await readerOf(path).last()).seq).toBe(1)
})

it('does not keep out a writer while a reader is asking whether there is one', async () => {
  const path = fileWith(HEADER)
  const reader = openSync(path, 'r')
  expect(tryLock(reader, 0, 0, { shared: true })).toBe(true)
  setTimeout(() => closeSync(reader), 20)
  expect((await open(path)).append({ type: 'note' }).seq).toBe(2)
})
