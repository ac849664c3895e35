import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import { CACHE, isAlive, scratch } from '@inkfirst/lab'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { readAddress } from '../src/server/address.ts'
import { pypiBuild } from '../src/server/builds.ts'
import { localChroma } from '../src/server/index.ts'

const BUILT = join(import.meta.dirname, '../dist/server/index.js')
const COLLECTIONS = '/api/v2/tenants/default_tenant/databases/default_database/collections'

const alternative = 'pass --chroma-url, or --no-semantic'
const optionsFor = (data) => ({ folder: join(data, 'chroma'), cacheDir: CACHE, alternative })

function open(data, options = {}) {
  const chroma = localChroma({ ...optionsFor(data), ...options })
  onTestFinished(() => chroma.close())
  return chroma
}

const pidIn = async (data) => (await readAddress(join(data, 'chroma'))).pid
const namesAt = async (url) => (await (await fetch(url + COLLECTIONS)).json()).map(({ name }) => name)

/** Waits until it is reaped. A process reads as a zombie while its last threads still hold its locks. */
async function kill(pid) {
  process.kill(pid, 'SIGKILL')
  await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow('ESRCH'), 20_000)
}

/** Another process that holds the folder's Chroma, with this temporary folder. */
async function hostOf(data, TMPDIR) {
  const script = `const { localChroma } = await import(process.argv[1])
    console.log(await localChroma(JSON.parse(process.argv[2])).url())`
  const args = ['--input-type=module', '-e', script, BUILT, JSON.stringify(optionsFor(data))]
  const host = spawn(process.execPath, args, { env: { ...process.env, TMPDIR }, stdio: ['ignore', 'pipe', 'inherit'] })
  const url = String((await once(host.stdout, 'data'))[0]).trim()
  const server = await pidIn(data)
  onTestFinished(() => [host.pid, server].filter(isAlive).forEach((pid) => process.kill(pid, 'SIGKILL')))
  return { url, pid: host.pid, server }
}

test('starts one private server on loopback, whatever the environment says, and ends it at close', async () => {
  const [data, onProgress] = [scratch(), vi.fn()]
  vi.stubEnv('CHROMA_PERSIST_PATH', join(data, 'elsewhere'))
  onTestFinished(() => void vi.unstubAllEnvs())
  mkdirSync(join(data, 'chroma'), { mode: 0o755 })
  const chroma = open(data, { onProgress })
  const [url, again] = await Promise.all([chroma.url(), chroma.url()])
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/)
  expect([again, await chroma.url(), await namesAt(url)]).toEqual([url, url, []])
  expect(statSync(join(data, 'chroma')).mode & 0o777).toBe(0o700)
  expect(readdirSync(data)).toEqual(['chroma'])
  expect(onProgress.mock.calls).toEqual([['Starting Chroma']])
  await chroma.close()
  expect(isAlive(await pidIn(data))).toBe(false)
  await expect(chroma.url()).rejects.toMatchObject({ code: 'closed' })
})

test('starts it again, with its data, after it has died', async () => {
  const data = scratch()
  const chroma = open(data)
  const headers = { 'content-type': 'application/json' }
  await fetch((await chroma.url()) + COLLECTIONS, { method: 'POST', headers, body: '{"name":"kept"}' })
  await kill(await pidIn(data))
  await expect.poll(async () => namesAt(await chroma.url())).toEqual(['kept'])
})

test('shares one server among those who ask at once, and takes over when its owner closes', async () => {
  const data = scratch()
  const users = [0, 1, 2].map(() => vi.fn()).map((onProgress) => ({ onProgress, ...open(data, { onProgress }) }))
  expect(new Set(await Promise.all(users.map((user) => user.url()))).size).toBe(1)
  const [owner, guest, heir] = users.toSorted((a, b) => b.onProgress.mock.calls.length - a.onProgress.mock.calls.length)
  const pid = await pidIn(data)
  await guest.close()
  expect(isAlive(pid)).toBe(true)
  await owner.close()
  expect(await namesAt(await heir.url())).toEqual([])
  expect([isAlive(pid), isAlive(await pidIn(data))]).toEqual([false, true])
})

test("shares another process's server, and replaces it once that process is killed", async () => {
  const [data, temporary] = [scratch(), scratch()]
  const host = await hostOf(data, temporary)
  vi.stubEnv('TMPDIR', temporary)
  onTestFinished(() => void vi.unstubAllEnvs())
  const chroma = open(data)
  expect(await chroma.url()).toBe(host.url)
  await kill(host.pid)
  expect(await namesAt(await chroma.url())).toEqual([])
  expect(isAlive(host.server)).toBe(false)
})

test('starts no second server beside an orphan that it cannot end', async () => {
  const data = scratch()
  const host = await hostOf(data, scratch())
  await kill(host.pid)
  expect(await open(data).url()).toBe(host.url)
})

test('runs in a worker thread', async () => {
  const script = `const { parentPort, workerData: [file, options] } = require('node:worker_threads')
    import(file).then(async ({ localChroma }) => {
      const chroma = localChroma(options)
      parentPort.postMessage(await chroma.url().finally(chroma.close))
    })`
  const worker = new Worker(script, { eval: true, workerData: [BUILT, optionsFor(scratch())] })
  const [[url], [code]] = await Promise.all([once(worker, 'message'), once(worker, 'exit')])
  expect([url, code]).toEqual([expect.stringContaining('127.0.0.1'), 0])
})

test('reports a server that ends as it starts', async () => {
  const chroma = open(scratch(), { build: async () => ['/bin/sh', '-c', 'echo bad file >&2; exit 3'] })
  await expect(chroma.url()).rejects.toThrow(/could not be started.*code 3\. bad file\. Delete .*--no-semantic/)
})

describe('installing from PyPI', () => {
  /** A stand-in for Python, whose pip logs its pid and then does what the file `pip` says. */
  function machine(pip) {
    const [bin, cache] = [scratch(), scratch()]
    const python = `#!/bin/sh
      PATH=/usr/bin:/bin
      case "$3" in
        venv) mkdir -p "$4/bin" && cp "$0" "$4/bin/python" ;;
        pip) echo $$ >> ${bin}/log; . ${bin}/pip ;;
      esac`
    if (pip) writeFileSync(join(bin, 'python3'), python, { mode: 0o755 })
    const setPip = (script) => writeFileSync(join(bin, 'pip'), script)
    setPip(pip ?? '')
    writeFileSync(join(bin, 'log'), '')
    const context = { signal: new AbortController().signal, onProgress() {} }
    return {
      setPip,
      build: vi.fn((given = context) => pypiBuild({ ...given, env: { PATH: bin } }, cache)),
      installs: () => readFileSync(join(bin, 'log'), 'utf8').split('\n').slice(0, -1).map(Number),
    }
  }

  test.each([
    ['no Python', undefined, 'Python could not be started'],
    ['no network', 'echo no route >&2; exit 1', 'pip exited with code 1. no route.'],
  ])('with %s, says why and what to do, and does not try again at once', async (_, pip, reason) => {
    const { build } = machine(pip)
    const chroma = open(scratch(), { build })
    const message = expect.stringMatching(
      `${reason}.* Install Python 3 with venv, or pass --chroma-url, or --no-semantic$`,
    )
    for (let n = 0; n < 3; n++) await expect(chroma.url()).rejects.toMatchObject({ code: 'mirror_failed', message })
    expect(build).toHaveBeenCalledTimes(1)
    vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 61_000)
    await expect(chroma.url()).rejects.toThrow(reason)
    expect(build).toHaveBeenCalledTimes(2)
  })

  test('happens once for two installers, and again if the environment breaks', async () => {
    const { build, installs } = machine('true')
    const [[python]] = await Promise.all([build(), build()])
    await build()
    expect(installs()).toHaveLength(1)
    rmSync(python)
    await build()
    expect(installs()).toHaveLength(2)
  })

  test('is ended by close, and what it left is not trusted', async () => {
    const [{ build, installs, setPip }, onProgress] = [machine('exec sleep 100'), vi.fn()]
    const chroma = open(scratch(), { build, onProgress })
    const outcome = chroma.url().catch(({ code }) => code)
    await expect.poll(installs).toHaveLength(1)
    await chroma.close()
    expect([await outcome, isAlive(installs()[0])]).toEqual(['closed', false])
    expect(onProgress.mock.calls).toEqual([['Installing Chroma']])
    setPip('true')
    await build()
    expect(installs()).toHaveLength(2)
  })
})

test('keeps its private tenant across starts, and drops what was stored with none', async () => {
  const data = scratch()
  const old = join(data, 'chroma/db/old-vectors')
  mkdirSync(old, { recursive: true })
  const tenantAtStart = async () => {
    const chroma = localChroma(optionsFor(data))
    return chroma
      .url()
      .then(() => chroma.tenant())
      .finally(() => chroma.close())
  }
  const tenant = await tenantAtStart()
  expect([tenant, existsSync(old)]).toEqual([expect.stringMatching(/^[\da-f-]{36}$/), false])
  expect(await tenantAtStart()).toBe(tenant)
})
