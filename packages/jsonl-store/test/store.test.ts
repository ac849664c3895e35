import {
  appendFileSync,
  existsSync,
  fstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { type FileHandle, open as openFile, stat } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { storeChecks } from '@inkfirst/core/testing'
import { scratch, watchFsyncs } from '@inkfirst/lab'
import { describe, expect, it, vi } from 'vitest'
import { coded, contentsOf, fileWith, forward, HEADER, open, range, seqs } from './logs.ts'
import { jsonlStore } from '../src/index.ts'

const OPTIONS = { structural: () => true }
const NOTE = { type: 'note' }

function start() {
  const folder = scratch()
  return { folder, store: jsonlStore(folder) }
}

it.each(storeChecks)('$name', async (check) => {
  await expect(check.run(jsonlStore(join(scratch(), 'chats')))).resolves.toBeUndefined()
})

describe('ids', () => {
  const UNSAFE = [
    '',
    '.',
    '..',
    '../a',
    'a/b',
    'a\\b',
    'a:b',
    'a*',
    'a\0',
    'a\n',
    '.a',
    'a.',
    'a ',
    'CON',
    'com1.x',
    '\ud83d',
    'é'.repeat(101),
    7,
    undefined,
  ]

  it.each(UNSAFE)('refuses %j everywhere, and writes nothing', async (unsafe) => {
    const root = scratch()
    const store = jsonlStore(join(root, 'chats'))
    const id = unsafe as string
    await expect(store.create(id, [])).rejects.toThrow(coded('invalid_id'))
    await expect(store.open(id, OPTIONS)).rejects.toThrow(coded('invalid_id'))
    await expect(store.remove(id, { remember: true })).rejects.toThrow(coded('invalid_id'))
    expect(() => store.read(id)).toThrow(coded('invalid_id'))
    expect(readdirSync(root)).toEqual([])
  })

  it.each(['a b', '日本語 😀', 'a.jsonl', 'console', 'x'.repeat(200)])(
    'takes %j, even with a tail to save',
    async (id) => {
      const { folder, store } = start()
      await store.create(id, [])
      appendFileSync(join(folder, `${id}.jsonl`), '{"torn')
      await (await store.open(id, OPTIONS)).close()
      expect(await store.list()).toMatchObject([{ id }])
    },
  )
})

it('never takes one id for another that differs in case, on a disk that ignores case', async () => {
  const { folder, store } = start()
  await store.create('abc', [NOTE])
  // Where the disk tells case apart, a link has the same effect.
  if (!existsSync(join(folder, 'ABC.jsonl'))) symlinkSync('abc.jsonl', join(folder, 'ABC.jsonl'))
  const before = contentsOf(folder)
  await expect(store.open('ABC', OPTIONS)).rejects.toThrow(coded('not_found'))
  await expect(forward(store.read('ABC'))).rejects.toThrow(coded('not_found'))
  await expect(store.create('ABC', [])).rejects.toThrow(coded('invalid_id'))
  await expect(store.open('ABC', { ...OPTIONS, create: true })).rejects.toThrow(coded('invalid_id'))
  await store.remove('ABC')
  expect(contentsOf(folder)).toEqual(before)
})

describe('list', () => {
  it('is empty for a folder that is not there, which only a write makes', async () => {
    const root = scratch()
    const store = jsonlStore(join(root, 'chats'))
    await store.remove('a')
    expect([await store.list(), await store.removed(), readdirSync(root)]).toEqual([[], [], []])
  })

  it('gives the size and time of each log, and skips other files', async () => {
    const { folder, store } = start()
    await store.create('a', [NOTE], { modified: 1_000_000 })
    mkdirSync(join(folder, 'b.jsonl'))
    for (const name of ['c.jsonl.draft', '.d.jsonl', 'a.jsonl.torn-1-1', 'e.txt']) writeFileSync(join(folder, name), '')
    expect(await store.list()).toEqual([{ id: 'a', modified: 1_000_000, size: statSync(join(folder, 'a.jsonl')).size }])
  })
})

describe('create', () => {
  it('makes a private file in a private folder, from megabytes of events', async () => {
    const folder = join(scratch(), 'chats')
    const store = jsonlStore(folder)
    await store.create(
      'a',
      range(2, 300).map(() => ({ type: 'note', text: 'é'.repeat(10_000) })),
    )
    expect(seqs(await forward(store.read('a')))).toEqual(range(2, 300))
    expect([folder, join(folder, 'a.jsonl')].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600])
  })

  it('shows no log before its fsync is done, and none if that fails', async () => {
    const { folder, store } = start()
    const fsyncs = watchFsyncs()
    fsyncs.hold()
    const creating = store.create('a', [NOTE]).catch((error: unknown) => error)
    await expect.poll(() => fsyncs.held).toBe(1)
    expect(await store.list()).toEqual([])
    fsyncs.failNext()
    fsyncs.release()
    expect(await creating).toEqual(coded('write_failed'))
    expect(contentsOf(folder)).toEqual({})
  })

  it('leaves nothing behind for a malformed event', async () => {
    const { folder, store } = start()
    await expect(store.create('a', [NOTE, { type: '' }])).rejects.toThrow(coded('invalid_event'))
    expect(contentsOf(folder)).toEqual({})
  })

  it('writes over a draft that a crash left', async () => {
    const { folder, store } = start()
    writeFileSync(join(folder, 'a.jsonl.draft'), 'old\n'.repeat(1000))
    await store.create('a', [NOTE])
    expect([readdirSync(folder), seqs(await forward(store.read('a')))]).toEqual([['a.jsonl'], [2]])
  })

  it('does not replace a file that appeared while its events came', async () => {
    const { folder, store } = start()
    function* events() {
      writeFileSync(join(folder, 'a.jsonl'), HEADER)
      yield NOTE
    }
    await expect(store.create('a', events())).rejects.toThrow(coded('already_exists'))
    expect(contentsOf(folder)).toEqual({ 'a.jsonl': HEADER })
  })

  it('has an open wait for it, and not be refused for its lock', async () => {
    const { store } = start()
    const [, log] = await Promise.all([store.create('a', [NOTE]), store.open('a', OPTIONS)])
    await log.close()
    expect(log.syncedSeq).toBe(2)
  })

  it("holds off another process's remove until it is done", async () => {
    const { folder, store } = start()
    async function* events() {
      await expect(jsonlStore(folder).remove('a')).rejects.toThrow(coded('locked'))
      yield NOTE
    }
    await store.create('a', events())
    expect(seqs(await forward(store.read('a')))).toEqual([2])
  })
})

describe('remove', () => {
  it("erases a log's saved tails and draft, and no other log's", async () => {
    const { folder, store } = start()
    const others = ['a.jsonl.torn-1-1.jsonl', 'ab.jsonl', 'ab.jsonl.torn-1-1']
    for (const name of ['a.jsonl', 'a.jsonl.draft', 'a.jsonl.torn-1-1', ...others])
      writeFileSync(join(folder, name), HEADER)
    await store.remove('a')
    expect(readdirSync(folder).sort()).toEqual(others)
  })

  it('remembers an id that never had a log', async () => {
    const store = jsonlStore(join(scratch(), 'chats'))
    await store.remove('a', { remember: true })
    expect(await store.removed()).toEqual(['a'])
  })

  it('keeps the log, and says why, if its id cannot be remembered', async () => {
    const { folder, store } = start()
    await store.create('a', [])
    mkdirSync(join(folder, 'a.removed'))
    await expect(store.remove('a', { remember: true })).rejects.toThrow(coded('write_failed'))
    expect(existsSync(join(folder, 'a.jsonl'))).toBe(true)
  })
})

describe('recover', () => {
  it("erases a crash's drafts and the tails of logs that are gone, and nothing else", async () => {
    const { folder, store } = start()
    const kept = ['a.jsonl', 'a.jsonl.torn-1-1', 'b.removed', 'c.jsonl.torn-1-1.jsonl', 'd.draft', 'e.txt.torn-1-1']
    for (const name of [...kept, 'a.jsonl.draft', 'b.jsonl.draft', 'b.jsonl.torn-1-1'])
      writeFileSync(join(folder, name), HEADER)
    await store.recover()
    expect(readdirSync(folder).sort()).toEqual(kept)
  })

  it('does not make the folder', async () => {
    const root = scratch()
    await jsonlStore(join(root, 'chats')).recover()
    expect(readdirSync(root)).toEqual([])
  })

  it('erases the rest when one leftover cannot be, and says why', async () => {
    const { folder, store } = start()
    mkdirSync(join(folder, 'a.jsonl.draft'))
    writeFileSync(join(folder, 'b.jsonl.draft'), HEADER)
    await expect(store.recover()).rejects.toMatchObject({
      code: 'write_failed',
      message: expect.stringContaining('a.jsonl.draft'),
    })
    expect(readdirSync(folder)).toEqual(['a.jsonl.draft'])
  })

  it('fails no create of another process and no remove of its own, whichever gets to a draft first', async () => {
    const { folder, store } = start()
    for (const steps of range(0, 15)) {
      for (const id of ['a', 'b']) writeFileSync(join(folder, `${id}.jsonl.draft`), 'old')
      const later = async (count: number) => {
        for (let step = 0; step < count; step++) await stat(folder)
      }
      await Promise.all([
        later(steps - 5).then(() => store.recover()),
        jsonlStore(folder).create('a', [NOTE]),
        later(5 - steps).then(() => store.remove('b')),
      ])
      expect([readdirSync(folder), seqs(await forward(store.read('a')))]).toEqual([['a.jsonl'], [2]])
      await store.remove('a')
    }
  })
})

describe('a folder is synced', () => {
  /** What each of these folders held at each of its syncs. */
  async function watchFolders(...folders: string[]) {
    const handle = await openFile(folders[0]!)
    await handle.close()
    const seen: string[][] = []
    vi.spyOn(Object.getPrototypeOf(handle) as FileHandle, 'sync').mockImplementation(function (this: FileHandle) {
      const { ino } = fstatSync(this.fd)
      const folder = folders.find((path) => statSync(path, { throwIfNoEntry: false })?.ino === ino)
      if (folder) seen.push(readdirSync(folder).sort())
      return Promise.resolve()
    })
    return seen
  }

  it('after a new folder or log is made in it', async () => {
    const root = scratch()
    const seen = await watchFolders(root, join(root, 'x'), join(root, 'x/y'))
    await open(join(root, 'x/y/a.jsonl'))
    expect(seen).toEqual([['y'], ['x'], ['a.jsonl']])
  })

  it('after each rename and delete', async () => {
    const { folder, store } = start()
    const seen = await watchFolders(folder)
    await store.create('a', [])
    await store.remove('a', { remember: true })
    await store.create('a', [])
    expect(seen).toEqual([['a.jsonl'], ['a.jsonl', 'a.removed'], ['a.removed'], ['a.jsonl', 'a.removed'], ['a.jsonl']])
  })

  it('on opening a log in it, whose creator may have died before that', async () => {
    const path = fileWith(HEADER)
    const seen = await watchFolders(dirname(path))
    await open(path)
    expect(seen).toEqual([['a.jsonl']])
  })

  it('before the first log in a folder below it, whoever made that', async () => {
    const root = scratch()
    mkdirSync(join(root, 'data/chats'), { recursive: true })
    const seen = await watchFolders(root, join(root, 'data'))
    const store = jsonlStore(join(root, 'data/chats'))
    for (const id of ['a', 'b']) await store.create(id, [])
    expect(seen).toEqual([['chats'], ['data']])
  })

  it("between the deletes of a log's tails and of the log", async () => {
    const { folder, store } = start()
    for (const name of ['a.jsonl', 'a.jsonl.torn-1-1']) writeFileSync(join(folder, name), HEADER)
    const seen = await watchFolders(folder)
    await store.remove('a')
    expect(seen).toEqual([['a.jsonl'], []])
  })

  it('after a tail is saved in it', async () => {
    const path = fileWith(HEADER, '{"torn')
    const seen = await watchFolders(dirname(path))
    await open(path)
    expect(seen).toEqual([['a.jsonl'], ['a.jsonl', expect.stringMatching(/^a\.jsonl\.torn-/)]])
    expect(readFileSync(path, 'utf8')).toBe(HEADER)
  })
})
