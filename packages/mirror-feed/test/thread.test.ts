import { symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import { scratch } from '@inkfirst/lab'
import { expect, onTestFinished, test } from 'vitest'
import { searchThread } from '../src/thread/index.ts'

const WORKER = `
  import { serveSearch } from '@inkfirst/mirror-feed/thread'
  serveSearch(({ data }) => ({ lag: () => data, close() {} }))
`

test('a function can start the worker, as a bundler needs, and starts the next when that one dies', async () => {
  const folder = scratch()
  symlinkSync(join(import.meta.dirname, '../../../examples/node_modules'), join(folder, 'node_modules'))
  writeFileSync(join(folder, 'worker.mjs'), WORKER)
  const workers = []
  const start = (options) => workers[workers.push(new Worker(join(folder, 'worker.mjs'), options)) - 1]
  const search = searchThread(start, { data: 'given', onError: () => {} })
  onTestFinished(() => search.close())
  expect(await search.lag()).toBe('given')

  await workers[0].terminate()
  await expect.poll(() => search.lag()).toBe('given')
  expect(workers).toHaveLength(2)
})
