import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import {
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { getPriority } from 'node:os'
import { join } from 'node:path'
import { isAlive, MODEL_CACHE, scratch } from '@inkfirst/lab'
import { expect, onTestFinished, test, vi } from 'vitest'
import { localEmbedder } from '../src/index.ts'

const MODEL = 'Xenova/all-MiniLM-L6-v2'
const WEIGHTS = join(MODEL, 'onnx/model_quantized.onnx')
const backlog = Array.from({ length: 3000 }, () => 'A long wait. '.repeat(50))

function open(options = {}) {
  const embedder = localEmbedder({ cacheDir: MODEL_CACHE, ...options })
  onTestFinished(() => embedder.close())
  return embedder
}

const embeddersOf = (parent = process.pid) =>
  (
    spawnSync('pgrep', ['-P', String(parent), '-f', 'embedder/index'], { encoding: 'utf8' }).stdout.match(/\d+/g) ?? []
  ).map(Number)

/** Replaces `fetch` in the embedder's process with a hub that serves the real model's files, as `mode` says. */
function hub(mode) {
  const folder = scratch()
  const [script, log] = [join(folder, 'hub.cjs'), join(folder, 'log')]
  writeFileSync(log, '')
  writeFileSync(
    script,
    `const fs = require('node:fs')
    globalThis.fetch = async (url) => {
      fs.appendFileSync(${JSON.stringify(log)}, url + '\\n')
      if (${mode === 'offline'}) throw new Error('no network')
      const file = fs.readFileSync(${JSON.stringify(join(MODEL_CACHE, MODEL))} + String(url).split('/resolve/main')[1])
      const body = ${mode === 'cut'} && String(url).endsWith('.onnx') ? file.subarray(0, 100000) : file
      return new Response(body, { headers: { 'content-length': body.length } })
    }`,
  )
  vi.stubEnv('NODE_OPTIONS', `--require "${script}"`)
  onTestFinished(() => void vi.unstubAllEnvs())
  return () => readFileSync(log, 'utf8')
}

test('starts one process at low priority on first use, uses no network, and ends it at close', async () => {
  const [embedder, fetched] = [open(), hub('offline')]
  expect(await embedder.generate([])).toEqual([])
  expect(embeddersOf()).toEqual([])
  const [[alone], [, among]] = await Promise.all([embedder.generate(['a cat']), embedder.generate(['b', 'a cat'])])
  expect(alone).toHaveLength(384)
  expect(among).toEqual(alone)
  expect(embeddersOf().map((pid) => getPriority(pid) >= 10)).toEqual([true])
  await embedder.close()
  expect([embeddersOf(), fetched()]).toEqual([[], ''])
})

test('answers a query ahead of a backlog, which closing then fails', async () => {
  const embedder = open()
  await embedder.generate(['warm'])
  const indexed = embedder.generate(backlog).catch(({ message }) => message)
  for (const text of ['first', 'second']) expect(await embedder.generateForQueries([text])).toHaveLength(1)
  await embedder.close()
  expect(await indexed).toBe('The embedder was closed')
})

test('fails what waited when its process crashes, and starts another', async () => {
  const embedder = open()
  const indexed = embedder.generate(backlog).catch((error) => error)
  process.kill(embeddersOf()[0], 'SIGKILL')
  expect(await indexed).toMatchObject({ code: 'mirror_failed', message: expect.stringContaining('SIGKILL') })
  expect(await embedder.generate(['again'])).toHaveLength(1)
})

test.each([
  ['ends by itself', '', (parent) => parent.stdin.end(), [0, null]],
  [
    'is killed in a backlog',
    `embedder.generate(Array(1e5).fill('word '.repeat(20)))`,
    (parent) => parent.kill('SIGKILL'),
    [null, 'SIGKILL'],
  ],
])('goes when its parent %s', async (_, more, end, exit) => {
  const script = `import { localEmbedder } from '@inkfirst/chroma-mirror'
    const embedder = localEmbedder({ cacheDir: process.argv[1] })
    await embedder.generate(['hello']); ${more}
    console.log('ready'); process.stdin.resume()`
  const parent = spawn(process.execPath, ['--input-type=module', '-e', script, MODEL_CACHE], {
    cwd: import.meta.dirname,
    stdio: ['pipe', 'pipe', 'inherit'],
  })
  onTestFinished(() => void parent.kill('SIGKILL'))
  await once(parent.stdout, 'data')
  const [child] = embeddersOf(parent.pid)
  expect(isAlive(child)).toBe(true)
  end(parent)
  expect(await once(parent, 'exit')).toEqual(exit)
  await expect.poll(() => isAlive(child)).toBe(false)
})

test('keeps nothing of a download that was cut short, and says what to do', async () => {
  const cacheDir = scratch()
  hub('cut')
  await expect(open({ cacheDir }).generate(['a'])).rejects.toThrow(/could not be loaded.*connection to huggingface.co/s)
  expect(readdirSync(cacheDir, { recursive: true })).toEqual(['Xenova'])
})

test('replaces a cached model that is damaged, and removes an abandoned download', async () => {
  const cacheDir = scratch()
  cpSync(join(MODEL_CACHE, MODEL), join(cacheDir, MODEL), { recursive: true })
  truncateSync(join(cacheDir, WEIGHTS), 100_000)
  mkdirSync(join(cacheDir, '.download-old'))
  utimesSync(join(cacheDir, '.download-old'), 0, 0)
  hub('whole')
  expect(await open({ cacheDir }).generate(['a'])).toHaveLength(1)
  expect(statSync(join(cacheDir, WEIGHTS)).size).toBe(statSync(join(MODEL_CACHE, WEIGHTS)).size)
  expect(readdirSync(cacheDir)).toEqual(['Xenova'])
})

test('takes a model from an absolute path, and refuses a relative one', async () => {
  const cacheDir = scratch()
  hub('offline')
  expect(await open({ cacheDir, model: join(MODEL_CACHE, MODEL) }).generate(['a'])).toHaveLength(1)
  await expect(open({ cacheDir, model: './model' }).generate(['a'])).rejects.toThrow(/nor an absolute path/)
})
