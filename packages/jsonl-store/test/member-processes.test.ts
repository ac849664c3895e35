import { once } from 'node:events'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { scratch } from '@inkfirst/lab'
import { describe, expect, it, vi } from 'vitest'
import { jsonlStore } from '../src/index.ts'
import { coded } from './logs.ts'
import { joined, memberProcess, STRUCTURAL } from './members.ts'

const SHORT = { leaseMs: 800 }

async function start(options = {}) {
  const folder = scratch()
  return { folder, other: await memberProcess(folder), ...joined(folder, options) }
}

it('carries a request and a reply of 50 MB', async () => {
  const { other, member } = await start()
  const text = 'é€'.repeat(10_000_000)
  expect((await member.ask(other.id, `'${text}'`)) === text).toBe(true)
})

it('does not keep an idle process alive, though it has a log, a lock and has answered', async () => {
  const { other, member } = await start()
  await other.open('a')
  await other.run(`store.tryLock('job')`)
  expect(await member.ask(other.id, '1 + 1')).toBe(2)
  other.child.stdin.end()
  expect(await once(other.child, 'exit')).toEqual([0, null])
})

describe('a member that is killed', () => {
  it('has its open logs reported, and leaves nothing once they have been opened', async () => {
    const { folder, other, member, abandoned, open } = await start(SHORT)
    for (const id of ['a', 'b', 'closed']) await other.open(id)
    await other.run('logs.closed.close()')
    await expect(open('a')).rejects.toMatchObject({ code: 'locked', owner: other.id })
    expect(abandoned).toEqual([])

    await other.kill()
    expect(await member.peers()).toEqual([])
    await expect(member.ask(other.id, '1')).rejects.toThrow(coded('unavailable'))
    await vi.waitFor(() => expect(abandoned.at(-1)).toEqual(['a', 'b']), 10_000)
    for (const id of ['a', 'b']) await (await open(id)).close()
    await member.leave()
    expect(readdirSync(folder).sort()).toEqual(['a.jsonl', 'b.jsonl', 'closed.jsonl'])
  })

  it('has its logs reported to the next member to join', async () => {
    const folder = scratch()
    const other = await memberProcess(folder)
    await other.open('a')
    await other.kill()
    const { member, abandoned } = joined(folder)
    await vi.waitFor(() => expect(abandoned).toEqual([['a']]), 10_000)
    expect(readdirSync(join(folder, '.members')).sort()).toEqual(
      ['a.open', `${member.id}.member`, `${member.id}.socket`].sort(),
    )
  })

  it('fails the request that it was answering as unknown', async () => {
    const { other, member } = await start()
    await expect(member.ask(other.id, `process.kill(process.pid, 'SIGKILL')`)).rejects.toThrow(coded('unknown'))
  })

  it('frees its named lock', async () => {
    const { other, store } = await start()
    await other.run(`store.tryLock('job')`)
    expect(await store.tryLock!('job')).toBeUndefined()
    await other.kill()
    const lock = await store.tryLock!('job')
    expect(lock).toBeDefined()
    await lock!.release()
  })
})

describe('a member that is frozen', () => {
  it('keeps its logs, and never runs a request that failed as unavailable', async () => {
    const { other, member, abandoned, open } = await start(SHORT)
    await other.open('a')
    other.child.kill('SIGSTOP')
    await expect(member.ask(other.id, `seen.push('late')`)).rejects.toThrow(coded('unavailable'))
    await expect(open('a')).rejects.toMatchObject({ code: 'locked', owner: other.id })
    expect([await member.peers(), abandoned]).toEqual([[other.id], []])

    other.child.kill('SIGCONT')
    await other.run('1')
    expect(await member.ask(other.id, 'seen')).toEqual([])
  })

  it('knows, in the tick in which it wakes, that the asker has given up', async () => {
    const { other, member } = await start(SHORT)
    const request = 'seen.push(isAwaited()); freeze(); seen.push(isAwaited())'
    await expect(member.ask(other.id, request)).rejects.toThrow(coded('unknown'))
    other.child.kill('SIGCONT')
    expect(await other.run('seen')).toEqual([true, false])
  })

  it('answers more requests than the OS will queue for it, if it wakes in time', async () => {
    const { other, member } = await start()
    other.child.kill('SIGSTOP')
    const numbers = Array.from({ length: 600 }, (_, n) => n)
    const replies = Promise.all(numbers.map((n) => member.ask(other.id, String(n))))
    other.child.kill('SIGCONT')
    expect(await replies).toEqual(numbers)
  })

  it('holds up neither a handover nor a member that leaves', async () => {
    const { other, member, open } = await start()
    other.child.kill('SIGSTOP')
    const log = await open('a')
    log.handOver!()
    await log.close()
    await Promise.all([expect(member.ask(other.id, '1')).rejects.toThrow(coded('unavailable')), member.leave()])
  })
})

it('does not give up on a live member because it was itself frozen while it asked', async () => {
  const folder = scratch()
  const other = await memberProcess(folder)
  const { member } = joined(folder, {
    async answer() {
      other.child.kill('SIGSTOP')
      await new Promise((resolve) => setTimeout(resolve, 1.5 * SHORT.leaseMs))
      other.child.kill('SIGCONT')
      await other.run('1')
      return 'done'
    },
  })
  await other.run(`void (seen[0] = store.join({ leaseMs: ${SHORT.leaseMs} }).ask('${member.id}', null))`)
  await vi.waitFor(async () => expect(await other.run('Promise.race([seen[0], null])')).toBe('done'), 10_000)
})

it('tells a member in another process of a handover without waiting for its next round', async () => {
  const { other, abandoned } = await start({ leaseMs: 3_600_000 })
  await other.open('a')
  await other
    .run('logs.a.handOver(), logs.a.close().then(() => member.leave()).then(() => process.exit())')
    .catch(() => {})
  await vi.waitFor(() => expect(abandoned).toEqual([['a']]), 10_000)
})

describe('a read that syncs', () => {
  /** The owner of `a` has synced line 2, and its fsync of line 3 waits for `seen[0](error)`. */
  async function startSyncing() {
    const folder = scratch()
    const other = await memberProcess(folder)
    await other.open('a')
    await other.run(`logs.a.append({ type: 'note' }), logs.a.synced()`)
    await other.run(`fs.fdatasync = (fd, done) => seen.push(done), logs.a.append({ type: 'note' })`)
    return { other, folder, reader: jsonlStore(folder).read('a') }
  }

  it('waits for the fsync that the owner has running, however long it takes', async () => {
    const { other, reader } = await startSyncing()
    const onEnd = vi.fn()
    const reading = reader.last({ sync: true }).then(onEnd)
    await new Promise((resolve) => setTimeout(resolve, 1500))
    expect(onEnd).not.toHaveBeenCalled()
    await other.run('fs.fdatasync = (fd, done) => done(), seen[0]()')
    await reading
    expect(onEnd).toHaveBeenCalledWith(expect.objectContaining({ seq: 3 }))
  })

  it('stops short of a line that the owner failed to sync', async () => {
    const { other, reader } = await startSyncing()
    const reading = reader.last({ sync: true })
    await other.run(`seen[0](new Error('EIO'))`)
    expect((await reading).seq).toBe(2)
    expect((await reader.last({ sync: true })).seq).toBe(2)
  })

  it('syncs for itself while the owner is frozen, and asks it again once it has woken', async () => {
    const { other, reader } = await startSyncing()
    other.child.kill('SIGSTOP')
    expect((await reader.last({ sync: true })).seq).toBe(3)
    other.child.kill('SIGCONT')
    await other.run(`seen[0](new Error('EIO'))`)
    await vi.waitFor(async () => expect((await reader.last({ sync: true })).seq).toBe(2), 10_000)
  })

  it('syncs for itself once the owner is dead, and for a writer that is no member', async () => {
    const { other, folder, reader } = await startSyncing()
    await other.kill()
    expect((await reader.last({ sync: true })).seq).toBe(3)
    const log = await jsonlStore(folder).open('a', STRUCTURAL)
    log.append({ type: 'note' })
    expect((await reader.last({ sync: true })).seq).toBe(4)
    await log.close()
  })
})
