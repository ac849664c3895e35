import { readdirSync } from 'node:fs'
import { text } from 'node:stream/consumers'
import { scratch } from '@inkfirst/lab'
import { expect, it, onTestFinished } from 'vitest'
import { jsonlStore } from '../src/index.ts'
import { startScript } from './other-process.ts'

/** The addon's own loader takes this file as the sign of Alpine, and then looks for a build for musl. */
const ON_ALPINE = `
  import fs from 'node:fs'
  import { syncBuiltinESMExports } from 'node:module'
  const { existsSync } = fs
  fs.existsSync = (path) => path === '/etc/alpine-release' || existsSync(path)
  syncBuiltinESMExports()
`

const NOT_DEPLOYED = `
  import { unlinkSync } from 'node:fs'
  unlinkSync(new URL('node_modules', import.meta.url))
`

const CALLS = `
  const store = (await import('./index.mjs')).jsonlStore(process.argv[2])
  const member = store.join({ leaseMs: 1000, answer: () => null })
  await member.peers()
  const calls = [
    store.recover(),
    store.create('new', []),
    store.open('old', { structural: () => true }),
    store.remove('old'),
    store.tryLock('job'),
  ]
  const failures = (await Promise.allSettled(calls)).map(({ reason }) => reason?.code + ': ' + reason?.message)
  await member.leave()
  console.log(JSON.stringify(failures))
`

it.for([
  { where: 'on Alpine', setUp: ON_ALPINE, says: /^unsupported: .*Alpine \(musl\).*glibc.*PostgreSQL/ },
  { where: 'without its addon', setUp: NOT_DEPLOYED, says: /^unsupported: .*is missing.*serverExternalPackages/ },
])('$where, it can be imported, says why it cannot write, and changes no file', async ({ setUp, says }) => {
  const folder = scratch()
  const store = jsonlStore(folder)
  await store.create('old', [{ type: 'note' }])
  const member = store.join({ leaseMs: 1000, answer: () => null })
  onTestFinished(() => member.leave())
  await member.peers()
  const files = () => new Set(readdirSync(folder, { recursive: true }))
  const before = files()

  const child = await startScript(setUp + CALLS, folder)
  expect(JSON.parse(await text(child.stdout))).toEqual(Array(5).fill(expect.stringMatching(says)))
  expect(files()).toEqual(before)
})
