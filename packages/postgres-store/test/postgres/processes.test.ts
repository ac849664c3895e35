import { query, scratchDatabase, startProxy } from '@inkfirst/lab/postgres'
import { expect, it } from 'vitest'
import { codeOf, holding, joined, note, open, program, staysPending, storeOn, texts, write } from './stores.ts'

const JOIN = `const me = store.join({ leaseMs: 2000, answer: () => (console.log('asked'), new Promise(() => {})) })`
const NEXT_LINE = `await new Promise((go) => process.stdin.once('data', go)); process.stdin.destroy()`

it('lets a program exit that has left a member, a watch and a lock open, but only once its lines are committed', async () => {
  const url = await scratchDatabase()
  const proxy = await startProxy(url)
  const { child, said, exited } = program(
    proxy.url,
    `store.join({ leaseMs: 10000, answer: async () => {} }); store.watch(() => {}); await store.tryLock('job')
    const log = await open('a'); console.log('open'); ${NEXT_LINE}
    log.append({ type: 'note', text: 'last' }); console.log('appended')`,
  )
  await expect.poll(() => said).toEqual(['open'])
  proxy.cut()
  child.stdin.write('\n')
  await expect.poll(() => said).toContain('appended')
  expect(await staysPending(exited, 500)).toBe(true)
  proxy.heal()
  expect(await exited).toBe(0)
  expect(await texts(storeOn(url))).toEqual(['last'])
})

it('keeps a program alive while it waits for an answer, and lets one exit that joined a server that is away', async () => {
  const url = await scratchDatabase()
  const { held, answer } = holding()
  const peer = await joined(storeOn(url), { answer })
  const { said, exited } = program(url, `${JOIN}; console.log(await me.ask('${peer.id}', 1))`)
  await expect.poll(() => held.length).toBe(1)
  expect(await staysPending(exited, 500)).toBe(true)
  held[0].reply('answer')
  expect([await exited, said]).toEqual([0, ['answer']])

  const proxy = await startProxy(url)
  proxy.cut()
  expect(await program(proxy.url, `${JOIN}; store.watch(() => {})`).exited).toBe(0)
})

it('refuses the first append of a process that was frozen past its lease', async () => {
  const url = await scratchDatabase()
  const store = storeOn(url)
  const peer = await joined(store, { leaseMs: 2000 })
  const { said, child } = program(
    url,
    `${JOIN}; const log = await open('a', me); process.kill(process.pid, 'SIGSTOP')
    try { log.append({ type: 'note', text: 'frozen' }) } catch ({ code }) { console.log(code) }`,
  )
  await expect.poll(() => peer.abandoned.has('a')).toBe(true)
  await write(await open(store, 'a', peer), note('taken'))
  child.kill('SIGCONT')
  await expect.poll(() => said).toEqual(['lease_lost'])
  expect(await texts(store)).toEqual(['taken'])
})

it("frees a killed process's log and lock, and erases its draft and its requests", async () => {
  const url = await scratchDatabase()
  const store = storeOn(url)
  const { held, answer } = holding()
  const peer = await joined(store, { leaseMs: 2000, answer })
  const { said, child } = program(
    url,
    `${JOIN}; await open('a', me); await store.tryLock('job'); void me.ask('${peer.id}', 'secret')
    await store.create('b', (async function* () {
      for (let n = 0; n < 4; n++) yield { type: 'note', text: 'x'.repeat(300000) }
      console.log(me.id); ${NEXT_LINE}
    })())`,
  )
  await expect.poll(() => [said.length, held.length]).toEqual([1, 1])
  const asking = codeOf(peer.ask(said[0], 'secret'))
  await expect.poll(() => said).toContain('asked')
  await store.recover()
  const leftovers = () =>
    query(
      url,
      'select from inkfirst.drafts union all select from inkfirst.mail union all select from inkfirst.chunks where length(data) > 1000',
    )
  expect(await leftovers()).toHaveLength(5)
  expect(await store.tryLock('job')).toBeUndefined()
  await expect(store.remove('a')).rejects.toMatchObject({ code: 'locked', owner: said[0] })

  child.kill('SIGKILL')
  expect(await asking).toBe('unknown')
  await expect.poll(() => [[...peer.abandoned], held[0].isAwaited()]).toEqual([['a'], false])
  await expect.poll(() => store.recover().then(leftovers), { interval: 100 }).toEqual([])
  expect([await peer.peers(), await store.hasWriter('a')]).toEqual([[], false])
  await expect.poll(() => store.tryLock('job')).toBeDefined()
})

it('carries a 50 MB request, and keeps none of it', async () => {
  const url = await scratchDatabase()
  const peer = await joined(storeOn(url), { answer: async (text) => text.length })
  expect(await (await joined(storeOn(url))).ask(peer.id, 'x'.repeat(50_000_000))).toBe(50_000_000)
  await expect.poll(() => query(url, 'select from inkfirst.mail')).toEqual([])
})
