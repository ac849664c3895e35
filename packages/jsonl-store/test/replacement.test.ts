import fs from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { scratch, watchFsyncs } from '@inkfirst/lab'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { coded, contentsOf, forward, HEADER, line, note, notes, open, seqs } from './logs.ts'

const CONTENT = HEADER + notes(2, 3)
const OLDER = HEADER + notes(2, 2)
const read = (path: string) => fs.readFileSync(path, 'utf8')

async function start() {
  const root = scratch()
  const path = join(root, 'chats/a.jsonl')
  fs.mkdirSync(dirname(path))
  fs.writeFileSync(path, CONTENT)
  const everything = () => fs.readdirSync(root).map((folder) => contentsOf(join(root, folder)))
  return { path, everything, log: await open(path) }
}

function renameOver(path: string, content: string) {
  fs.writeFileSync(`${path}.copy`, content)
  fs.renameSync(`${path}.copy`, path)
}

const CHANGES = [
  ['has an equal copy renamed over it', 'replaced by another file', (path) => renameOver(path, CONTENT)],
  ['has an older copy renamed over it', 'replaced by another file', (path) => renameOver(path, OLDER)],
  ['is deleted', 'deleted or moved', (path) => fs.rmSync(path)],
  ['is moved', 'deleted or moved', (path) => fs.renameSync(path, `${path}.old`)],
  ['has its folder deleted', 'deleted or moved', (path) => fs.rmSync(dirname(path), { recursive: true })],
  ['has its folder moved', 'deleted or moved', (path) => fs.renameSync(dirname(path), `${dirname(path)}.old`)],
  ['is overwritten by an older copy', 'overwritten', (path) => fs.writeFileSync(path, OLDER)],
  ['is overwritten by a longer copy', 'overwritten', (path) => fs.writeFileSync(path, HEADER + notes(2, 9))],
  [
    'is overwritten by a copy of its size that ends otherwise',
    'overwritten',
    (path) =>
      fs.writeFileSync(
        path,
        read(path).replace(/[^\n]*\n$/, (last) => line(sameSize(last))),
      ),
  ],
  [
    'is overwritten by another log with the same lines',
    'overwritten',
    (path) =>
      fs.writeFileSync(
        path,
        read(path).replace(HEADER, line({ type: 'header', seq: 1, format: 1, id: 'f'.repeat(16) })),
      ),
  ],
  ['is emptied', 'cut short', (path) => fs.truncateSync(path)],
  ['is added to', 'added to', (path) => fs.appendFileSync(path, '\n')],
]
const sameSize = (text: string) => note(JSON.parse(text).seq, 'other!')

describe.each(CHANGES)('a log whose file %s', (_, words, change) => {
  it.each(['note', 'delta'])('refuses the next %s, and leaves every file alone', async (type) => {
    const { path, log, everything } = await start()
    log.append({ type: 'delta', text: 'note4' })
    change(path)
    const before = everything()
    await sleep(2)
    expect(() => log.append({ type })).toThrow(coded('replaced'))
    expect((await log.failed).message).toContain(words)
    await log.close()
    expect(everything()).toEqual(before)
  })

  it('acknowledges no line whose fsync was running', async () => {
    const { path, log, everything } = await start()
    const fsyncs = watchFsyncs()
    fsyncs.hold()
    log.append({ type: 'note', text: 'note 4' })
    const synced = log.synced()
    await expect.poll(() => fsyncs.held).toBe(1)
    change(path)
    const before = everything()
    fsyncs.release()
    await expect(synced).rejects.toThrow(coded('replaced'))
    expect(log.syncedSeq).toBe(3)
    await log.close()
    expect(everything()).toEqual(before)
  })

  it('is failed by verify, and by synced', async () => {
    const [verified, synced] = [await start(), await start()]
    for (const { path } of [verified, synced]) change(path)
    verified.log.verify()
    expect(verified.log.failure).toEqual(coded('replaced'))
    await expect(synced.log.synced()).rejects.toThrow(coded('replaced'))
  })
})

it.each([
  ['touched', (path) => fs.utimesSync(path, 1, 1)],
  ['given another mode', (path) => fs.chmodSync(path, 0o400)],
  ['backed up', (path) => fs.copyFileSync(path, `${path}.backup`)],
  ['given a hard link', (path) => fs.linkSync(path, `${path}.link`)],
  ['overwritten by its own bytes', (path) => fs.writeFileSync(path, CONTENT)],
])('a log goes on after its file is %s', async (_, change) => {
  const { path, log } = await start()
  change(path)
  log.verify()
  log.append({ type: 'note', text: 'note 4' })
  await log.synced()
  expect(read(path)).toBe(HEADER + notes(2, 4))
})

it('a log that was opened by a relative path goes on after the process changes its folder', async () => {
  const { path, log: first } = await start()
  await first.close()
  const cwd = process.cwd()
  onTestFinished(() => process.chdir(cwd))
  process.chdir(dirname(path))
  const log = await open('a.jsonl')
  process.chdir(cwd)
  log.append({ type: 'note', text: 'note 4' })
  await log.synced()
  expect(read(path)).toBe(HEADER + notes(2, 4))
})

it('verify takes neither a disk error nor a close for a replacement', async () => {
  const { log } = await start()
  for (const call of ['statSync', 'readSync']) {
    vi.spyOn(fs, call).mockImplementationOnce(() => {
      throw Object.assign(new Error('EIO'), { code: 'EIO' })
    })
  }
  log.verify()
  await log.close()
  log.verify()
  expect(log.failure).toBeUndefined()
})

it('a close reports a replacement only if it cost unsynced lines', async () => {
  const [quiet, streaming] = [await start(), await start()]
  streaming.log.append({ type: 'delta' })
  for (const { path } of [quiet, streaming]) fs.rmSync(path)
  await quiet.log.close()
  await expect(streaming.log.close()).rejects.toThrow(coded('replaced'))
})

describe('a copy that is written over the file', () => {
  /** Puts the copy there between the log's check and its write. */
  function copyBeforeWrite(path: string, content: string) {
    const real = fs.writeSync
    vi.spyOn(fs, 'writeSync').mockImplementationOnce((...args) => {
      fs.writeFileSync(path, content)
      return real(...args)
    })
  }

  it.each([OLDER, HEADER + notes(2, 9)])('during an append gets no hole and loses no byte', async (copy) => {
    const { path, log } = await start()
    copyBeforeWrite(path, copy)
    log.append({ type: 'note', text: 'note 4' })
    await expect(log.synced()).rejects.toThrow(coded('replaced'))
    expect(read(path)).toBe(copy + notes(4, 4))
  })

  it('during an append that fails is not cut to the old size', async () => {
    const { path, log } = await start()
    vi.spyOn(fs, 'writeSync').mockImplementationOnce(() => {
      fs.writeFileSync(path, OLDER)
      throw new Error('ENOSPC')
    })
    expect(() => log.append({ type: 'note' })).toThrow(coded('write_failed'))
    expect([log.failure, read(path)]).toEqual([coded('replaced'), OLDER])
  })

  it.each([
    ['in place', (path) => fs.writeFileSync(path, CONTENT)],
    ['by a rename', (path) => renameOver(path, CONTENT)],
  ])('%s during an fsync that fails is not given the unsynced lines', async (_, restore) => {
    const { path, log } = await start()
    watchFsyncs().failNext()
    log.append({ type: 'note', text: 'note 4' })
    restore(path)
    await expect(log.synced()).rejects.toBe(await log.failed)
    await log.close()
    expect(seqs(await forward(await open(path)))).toEqual([2, 3])
  })
})
