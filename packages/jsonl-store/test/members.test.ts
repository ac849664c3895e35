import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import { join } from 'node:path'
import { scratch } from '@inkfirst/lab'
import { describe, expect, it, vi } from 'vitest'
import { jsonlStore } from '../src/index.ts'
import { throughLink } from '../src/members/short-path.ts'
import { coded, range } from './logs.ts'
import { joined, STRUCTURAL } from './members.ts'

const SHORT = { leaseMs: 400 }
const modeOf = (...path: string[]) => fs.statSync(join(...path)).mode & 0o777
const soon = (check: () => unknown) => vi.waitFor(check, 10_000)

describe('the channel', () => {
  it('is closed to other users in a folder that is open to them, also after a chmod', async () => {
    const folder = scratch()
    fs.chmodSync(folder, 0o777)
    const { member } = joined(folder, SHORT)
    expect([modeOf(folder, '.members'), modeOf(folder, '.members', `${member.id}.socket`)]).toEqual([0o700, 0o600])
    fs.chmodSync(join(folder, '.members'), 0o777)
    await soon(() => expect(modeOf(folder, '.members')).toBe(0o700))
  })

  it("belongs to the folder's owner, also when root is the member", async () => {
    const folder = scratch()
    if (process.geteuid!() === 0) fs.chownSync(folder, 65534, 65534)
    await joined(folder).open('a')
    const names = ['', ...fs.readdirSync(join(folder, '.members'))]
    expect(names.map((name) => fs.statSync(join(folder, '.members', name)).uid)).toEqual(
      Array(4).fill(fs.statSync(folder).uid),
    )
  })

  it('is not put where a link points', async () => {
    const [folder, elsewhere] = [scratch(), scratch()]
    fs.symlinkSync(elsewhere, join(folder, '.members'))
    const log = await joined(folder).open('a')
    expect(log.append({ type: 'note' }).seq).toBe(2)
    expect(fs.readdirSync(elsewhere)).toEqual([])
  })

  it('joins members that reach the folder by a short path and by one too long for a socket', async () => {
    const root = scratch()
    const long = join(root, 'é'.repeat(100), 'x'.repeat(200))
    fs.mkdirSync(long, { recursive: true })
    fs.symlinkSync(long, join(root, 's'))
    const [one, other] = [joined(long).member, joined(join(root, 's')).member]
    expect([await one.ask(other.id, 1), await other.ask(one.id, 2)]).toEqual([1, 2])
    await Promise.all([one.leave(), other.leave()])
    expect([fs.readdirSync(root).length, fs.readdirSync(long)]).toEqual([2, []])
  })

  it('has a short name on a system with no /proc, which is gone after its use', () => {
    const long = join(scratch(), 'x'.repeat(200))
    fs.mkdirSync(long)
    const short = throughLink(join(long, 'a.socket'), (path) => {
      fs.writeFileSync(path, '')
      return path
    })
    expect([short.length < 104, fs.existsSync(short), fs.readdirSync(long)]).toEqual([true, false, ['a.socket']])
  })

  it('refuses an id that is no member', async () => {
    const { member } = joined(scratch())
    for (const id of ['', '../a', '0123456789abcdef'])
      await expect(member.ask(id, 1)).rejects.toThrow(coded('unavailable'))
  })
})

describe('the folder', () => {
  it('is not made by a member, who is there for the others as soon as it opens a log', async () => {
    const folder = join(scratch(), 'chats')
    const [one, other] = [joined(folder), joined(folder)]
    expect([await one.member.peers(), fs.existsSync(folder)]).toEqual([[], false])
    await one.open('a')
    await expect(other.open('a')).rejects.toMatchObject({ owner: one.member.id })
    expect(await other.member.ask(one.member.id, 'hello')).toBe('hello')
  })

  it('serves one member if it has no place for members', async () => {
    const folder = scratch()
    await jsonlStore(folder).create('a', [{ type: 'note' }])
    vi.spyOn(fs, 'mkdirSync').mockImplementation(() => {
      throw Object.assign(new Error('read-only file system'), { code: 'EROFS' })
    })
    const { store, member, open } = joined(folder)
    expect([await member.peers(), (await store.read('a').last({ sync: true })).seq]).toEqual([[], 2])
    expect((await open('a')).append({ type: 'note' }).seq).toBe(3)
    expect(await store.tryLock!('job')).toBeDefined()
  })

  it('still names owners and reports handovers if it cannot hold a socket', async () => {
    const folder = scratch()
    const [one, other] = [joined(folder), joined(folder, SHORT)]
    const socket = join(folder, '.members', `${one.member.id}.socket`)
    fs.unlinkSync(socket)
    fs.mkdirSync(socket)
    const log = await one.open('a')
    await expect(other.open('a')).rejects.toMatchObject({ owner: one.member.id })
    await expect(other.member.ask(one.member.id, 1)).rejects.toThrow(coded('unavailable'))
    log.handOver!()
    await log.close()
    await soon(() => expect(other.abandoned.at(-1)).toEqual(['a']))
  })

  it('gets its members and their marks back when they are deleted, and a named lock is lost', async () => {
    const folder = scratch()
    const [one, other] = [joined(folder, SHORT), joined(folder)]
    await one.open('a')
    const lock = await one.store.tryLock!('job')
    fs.rmSync(join(folder, '.members'), { recursive: true })
    await soon(() => expect(other.open('a')).rejects.toMatchObject({ owner: one.member.id }))
    expect(await other.member.ask(one.member.id, 1)).toBe(1)
    await lock!.lost
    const next = await other.store.tryLock!('job')
    await lock!.release()
    expect(await one.store.tryLock!('job')).toBeUndefined()
    await next!.release()
  })

  it('can be restored from a backup of it in use, whose open logs are then abandoned', async () => {
    const [folder, backup] = [join(scratch(), 'chats'), join(scratch(), 'chats')]
    const [one, other] = [joined(folder, SHORT), joined(folder)]
    const log = await one.open('a')
    execFileSync('cp', ['-R', folder, backup])
    await log.close()
    fs.rmSync(folder, { recursive: true })
    fs.renameSync(backup, folder)
    await soon(async () => expect(await other.member.ask(one.member.id, 1)).toBe(1))
    await soon(() => expect(one.abandoned.at(-1)).toEqual(['a']))
  })

  it('keeps no mark of a log that is removed, by the store or by hand', async () => {
    const folder = scratch()
    const { store, member, open } = joined(folder)
    for (const log of [await open('a'), await open('b')]) {
      log.handOver!()
      await log.close()
    }
    await member.leave()
    await store.remove('a')
    expect(fs.readdirSync(join(folder, '.members'))).toEqual(['b.open'])
    fs.unlinkSync(join(folder, 'b.jsonl'))
    const later = joined(folder)
    await soon(() => expect(fs.existsSync(join(folder, '.members', 'b.open'))).toBe(false))
    await later.member.leave()
    expect([later.abandoned, fs.readdirSync(folder)]).toEqual([[], []])
  })

  it('shows a watch no change, and keeps the seal of its saved index, as members come and go', async () => {
    const folder = scratch()
    const first = joined(folder)
    await first.store.create('a', [])
    for (const n of range(1, 1000)) fs.linkSync(join(folder, 'a.jsonl'), join(folder, `${n}.jsonl`))
    const index = first.store.index!(async () => ({ time: 1, keys: [] }))
    await index.find([])[Symbol.asyncIterator]().next()
    await index.close()
    await first.member.leave()
    const [folderTime] = fs.readFileSync(join(folder, '.index', 'seal'), 'utf8').split(' ')

    const listener = vi.fn()
    const watch = first.store.watch!(listener)
    const { member, open } = joined(folder)
    await (await open('a')).close()
    await member.leave()
    await watch.caughtUp()
    watch.close()
    expect(listener).not.toHaveBeenCalled()
    expect(String(fs.statSync(folder, { bigint: true }).mtimeNs)).toBe(folderTime)
  })
})

describe('a log', () => {
  it('names its owner to each of many members that open it together', async () => {
    const folder = scratch()
    await jsonlStore(folder).create('a', [])
    const all = range(1, 8).map(() => joined(folder))
    const results = await Promise.allSettled(all.map(({ open }) => open('a')))
    const winner = all[results.findIndex(({ status }) => status === 'fulfilled')]!
    const owners = results.flatMap((result) => (result.status === 'rejected' ? [result.reason.owner] : []))
    expect(owners).toEqual(Array(7).fill(winner.member.id))
  })

  it('that fails to open is abandoned only if it was before', async () => {
    const folder = scratch()
    const { open } = joined(folder)
    const log = await open('given')
    log.handOver!()
    await log.close()
    for (const id of ['given', 'other']) {
      fs.writeFileSync(join(folder, `${id}.jsonl`), 'Not a journal\n')
      await expect(open(id)).rejects.toThrow(coded('not_a_journal'))
    }
    const { abandoned } = joined(folder)
    await soon(() => expect(abandoned).toEqual([['given']]))
  })

  it('keeps its new owner when the writer of the file that it replaced closes', async () => {
    const folder = scratch()
    const [one, other] = [joined(folder), joined(folder)]
    const old = await one.open('a')
    fs.unlinkSync(join(folder, 'a.jsonl'))
    await other.open('a')
    await old.close()
    await expect(jsonlStore(folder).open('a', STRUCTURAL)).rejects.toMatchObject({ owner: other.member.id })
  })
})
