import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { appendFile, readdir, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { Client } from './client.ts'
import { HostProcess } from './host-process.ts'
import { mounted, run, until } from './system.ts'

const ENDLESS = { deltas: 1_000_000, ms: 1 }
const SHORT = { deltas: 2, ms: 0 }

export function fullDisk(scratch: string): Promise<string> {
  const [folder, ballast] = [join(scratch, 'chats'), join(scratch, 'ballast')]
  const fill = (): Promise<void> => assert.rejects(appendFile(ballast, Buffer.alloc(2 ** 21)), { code: 'ENOSPC' })
  return mounted(['-t', 'tmpfs', '-o', 'size=1m', 'tmpfs'], scratch, async () => {
    const client = await HostProcess.with(folder, async (host) => {
      const [client, spare] = [await Client.create(host), await Client.create(host)]
      await failsMidStream(host, client, /ENOSPC/, fill)
      await assert.rejects(client.send(SHORT), { code: 'write_failed' })
      await assert.rejects(Client.create(host), { code: 'write_failed' })
      await host.call('DELETE', `/chats/${spare.id}`)
      assert.deepEqual(await readdir(folder), [`${client.id}.jsonl`], 'Something was left behind')
      await rm(ballast)
      await goesOn(host, client)
      await failsMidStream(host, client, /ENOSPC/, fill)
      return client
    })
    await HostProcess.with(folder, async (host) => {
      await client.connect(host)
      await isFailedButWhole(client, /ENOSPC/)
      await rm(ballast)
      await goesOn(host, client)
    })
    return 'The chat failed visibly and its agent stopped. It could be read, also after a restart, and went on with no gap once there was room.'
  })
}

export function readOnlyFolder(scratch: string): Promise<string> {
  const folder = join(scratch, 'chats')
  // Permissions don't stop root, so it is a mount that is read-only.
  return mounted(['--bind', scratch], scratch, async () => {
    const client = await HostProcess.with(folder, async (host) => {
      const client = await Client.create(host)
      await client.startStream(ENDLESS)
      return client
    })
    await run('mount', '-o', 'remount,bind,ro', scratch)
    await HostProcess.with(folder, async (host) => {
      await client.connect(host)
      await isFailedButWhole(client, /EROFS/)
      await assert.rejects(client.send(SHORT), /EROFS/)
      await assert.rejects(Client.create(host), /EROFS/)
      await assert.rejects(host.call('DELETE', `/chats/${client.id}`), /EROFS/)
      assert.deepEqual(host.reported('ran'), [], 'A refused message ran')
      await run('mount', '-o', 'remount,bind,rw', scratch)
      await goesOn(host, client)
    })
    return 'A chat that a kill had left open could be read. Writes were refused with the cause, and it went on once the folder was writable.'
  })
}

export function failedFsync(folder: string): Promise<string> {
  return HostProcess.with(folder, async (host) => {
    const client = await Client.create(host)
    await client.checkGoesOn()
    const { length } = client.seen
    await withFailingFsync(host, async () => {
      await assert.rejects(client.send(SHORT), { code: 'sync_failed' })
      await isFailedButWhole(client, /EIO/)
      await assert.rejects(client.send(SHORT), /EIO/)
      await assert.rejects(Client.create(host), /EIO/)
    })
    assert.equal(host.reported('ran').length, 1, 'A message ran though its fsync failed')
    assert.equal(client.seen.length, length, 'A line was shown though its fsync failed')
    await goesOn(host, client)

    const id = await client.startStream(ENDLESS)
    await withFailingFsync(host, () => hasFailed(host, client, id, /EIO/))
    await goesOn(host, client)
    return 'A send was refused, unseen and not run. A stream failed visibly and its agent stopped. Both went on with no gap afterwards.'
  })
}

async function withFailingFsync(host: HostProcess, work: () => Promise<void>): Promise<void> {
  const args = ['-f', '-p', `${host.pid}`, '-o', '/dev/null', '-e', 'trace=fsync,fdatasync']
  const strace = spawn('strace', [...args, '-e', 'inject=fsync,fdatasync:error=EIO'])
  let output = ''
  strace.stderr.on('data', (chunk: Buffer) => (output += chunk.toString()))
  await once(strace, 'spawn')
  const closed = once(strace, 'close')
  try {
    await until('strace attaches', () => output.includes('\n'))
    assert.match(output, /attached/, output)
    await work()
  } finally {
    strace.kill()
    await closed
  }
}

async function failsMidStream(
  host: HostProcess,
  client: Client,
  cause: RegExp,
  fault: () => Promise<void>,
): Promise<void> {
  const id = await client.startStream(ENDLESS)
  await fault()
  await hasFailed(host, client, id, cause)
}

async function hasFailed(host: HostProcess, client: Client, send: string, cause: RegExp): Promise<void> {
  await isFailedButWhole(client, cause)
  await until('the agent stops', () => host.reported('ended').includes(send))
  assert.deepEqual(client.checkFile(host.folder), [])
}

async function isFailedButWhole(client: Client, cause: RegExp): Promise<void> {
  await client.shows('failed')
  const { error, state } = await client.read()
  assert.match(error?.message ?? '', cause)
  assert(state.seq >= client.seen.at(-1)!.entry.seq, 'A failed chat shows less than it did')
}

async function goesOn(host: HostProcess, client: Client): Promise<void> {
  await client.checkGoesOn()
  await client.checkRecovered()
  assert.deepEqual(client.checkFile(host.folder), [])
}
