import fs from 'node:fs'
import { join } from 'node:path'
import { createHost } from '@inkfirst/host'
import { jsonlStore } from '@inkfirst/jsonl-store'
import { Puppet, scratch } from '@inkfirst/lab'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { crc32 } from 'node:zlib'

const DAY = Date.UTC(2020, 0)

function journal(n: number, owner = `u${n % 100}`) {
  const timestamp = new Date(DAY + n * 1000).toISOString()
  const message = { role: 'user', content: [{ type: 'text', text: `private words ${n}` }] }
  const events = [
    { type: 'header', format: 1, id: `${n}` },
    { type: 'settings', agent: 'agent', cwd: `/project/${n % 3}`, metadata: { owner } },
    { type: 'user', uuid: 'u', parentUuid: null, timestamp, message },
    { type: 'turn_end', outcome: 'done' },
  ]
  const line = ({ type, ...fields }, index) => {
    const body = JSON.stringify({ type, seq: index + 1, ...fields }).slice(0, -1)
    return `${body},"crc":"${crc32(body).toString(16).padStart(8, '0')}"}\n`
  }
  return events.map(line).join('')
}

/** A folder of one-turn chats, in which chat N has the Nth last message and the owner N mod 100. */
function folderOf(count: number, change = (store) => store) {
  const folder = scratch()
  const path = (n) => join(folder, `c${n}.jsonl`)
  for (let n = 0; n < count; n++) fs.writeFileSync(path(n), journal(n))
  const start = () => {
    const store = change(jsonlStore(folder))
    const host = createHost({ store, agents: { agent: new Puppet() } })
    onTestFinished(() => host.close())
    const ids = async (query = {}) => (await host.list(query)).chats.map(({ id }) => id)
    return { host, ids, reads: vi.spyOn(store, 'read'), of: (owner) => ids({ metadata: { owner } }) }
  }
  return { folder, path, start }
}

describe.each([
  ['with an index', undefined],
  ['with none', (store) => ({ ...store, index: undefined, watch: undefined })],
])('on a store %s', (_, change) => {
  test("the list is in the order of the chats' last messages, which a rename or a touch does not move", async () => {
    const { path, start } = folderOf(4, change)
    const { host, ids } = start()
    await host.update('c0', { title: 'Renamed' })
    fs.utimesSync(path(1), new Date(), new Date())
    expect((await host.list()).chats.map(({ modified }) => modified - DAY)).toEqual([3000, 2000, 1000, 0])
    await host.send('c2', { id: 'm', text: 'Hi' })
    expect(await ids()).toEqual(['c2', 'c3', 'c1', 'c0'])
  })

  test('the first list reads each journal once', async () => {
    const { ids, reads } = folderOf(30, change).start()
    expect([(await ids()).length, reads.mock.calls.length]).toEqual([30, 30])
  })

  test('a list notices at once what was added, replaced or removed from outside', async () => {
    const { path, start } = folderOf(300, change)
    const { of } = start()
    expect(await of('u1')).toEqual(['c201', 'c101', 'c1'])
    fs.writeFileSync(path(301), journal(301))
    fs.writeFileSync(path(2), journal(2, 'u1'))
    fs.rmSync(path(101))
    expect([await of('u1'), await of('u2')]).toEqual([
      ['c301', 'c201', 'c2', 'c1'],
      ['c202', 'c102'],
    ])
  })

  test('pages by owner, project and archive hold each chat once', async () => {
    const { start } = folderOf(600, change)
    await start().ids()
    const { host } = start()
    await host.update('c304', { archived: true })
    const all = async (query) => {
      const ids = []
      for (let page = { next: undefined }; ids.length === 0 || page.next;) {
        page = await host.list({ ...query, limit: 7, before: page.next })
        ids.push(...page.chats.map(({ id }) => id))
      }
      return ids
    }
    const numbers = Array.from({ length: 600 }, (_, n) => 599 - n).filter((n) => n !== 304)
    expect(await all({})).toEqual(numbers.map((n) => `c${n}`))
    expect(await all({ project: '/project/1', metadata: { owner: 'u4' } })).toEqual(['c4'])
    expect(await all({ archived: true })).toEqual(['c304'])
    await expect(host.list({ before: 'nonsense' })).rejects.toMatchObject({ code: 'invalid_input' })
  })
})

describe('a saved index', () => {
  async function indexed(count = 2500) {
    const world = folderOf(count)
    const first = world.start()
    await first.ids()
    await first.host.close()
    return { ...world, file: join(world.folder, '.index', 'table-1') }
  }

  test("lets a new host list one user's chats by looking at those alone, also after hosts that never listed", async () => {
    const { start } = await indexed()
    const writer = start()
    await writer.host.update('c2', { metadata: { owner: 'u1' } })
    await writer.host.close()
    const { host, of, reads } = start()
    await host.within({ owner: 'u1' }).create({ id: 'new', agent: 'agent' })
    const stats = vi.spyOn(fs, 'statSync')
    const ids = await of('u1')
    expect([ids.length, ids[0], ids.at(-2)]).toEqual([27, 'new', 'c2'])
    expect(reads.mock.calls.length).toBeLessThan(35)
    expect(stats.mock.calls.length).toBeLessThan(150)
    const paged = await host.list({ metadata: { owner: 'u1' }, limit: 20 })
    expect((await host.list({ metadata: { owner: 'u1' }, before: paged.next })).chats.map(({ id }) => id)).toEqual(
      ids.slice(20),
    )
  })

  test('is not trusted after files came or went with no host running, or after a writer that died', async () => {
    const { path, folder, start } = await indexed()
    fs.writeFileSync(path(2501), journal(2501))
    fs.rmSync(path(2401))
    const { host, of } = start()
    expect((await of('u1')).slice(0, 2)).toEqual(['c2501', 'c2301'])
    await host.close()
    const log = await jsonlStore(folder).open('c2', { structural: () => true })
    log.append({ type: 'settings', metadata: { owner: 'new' } })
    await log.close()
    expect(await start().of('new')).toEqual(['c2'])
  })

  test('is not trusted after a write by a host that had the chat open when the index was saved', async () => {
    const { start } = await indexed()
    const server = start()
    await server.host.update('c2', { title: 'Open here' })
    const command = start()
    await command.ids()
    await command.host.close()
    await server.host.update('c2', { archived: true })
    expect(await start().ids({ archived: true })).toEqual(['c2'])
  })

  test('needs no scan, and no new list by subscribers, when a chat is written', async () => {
    const { host, of } = (await indexed()).start()
    const events = host.events()[Symbol.asyncIterator]()
    const stats = vi.spyOn(fs, 'statSync')
    await host.update('c2', { metadata: { owner: 'new' } })
    expect([await of('new'), (await events.next()).value.type]).toEqual([['c2'], 'updated'])
    expect(stats.mock.calls.length).toBeLessThan(100)
  })

  test('shows nobody a chat that was overwritten in place with no host running, and soon finds its new owner', async () => {
    const { path, start } = await indexed()
    fs.writeFileSync(path(1), journal(1, 'new'))
    const { of } = start()
    expect(await of('u1')).not.toContain('c1')
    await expect.poll(() => of('new'), { interval: 200 }).toEqual(['c1'])
  })

  test.each([
    ['deleted', (file) => fs.rmSync(file)],
    ['cut short', (file) => fs.truncateSync(file, 1000)],
    ['garbled', (file) => fs.writeFileSync(file, fs.readFileSync(file).fill(7, 5000, 5100))],
  ])('holds no text, and is rebuilt if it is %s', async (_, spoil) => {
    const { file, start } = await indexed(300)
    expect(fs.readFileSync(file, 'latin1')).not.toMatch(/private|project|owner/)
    spoil(file)
    expect(await start().ids({ limit: 1000 })).toHaveLength(300)
  })
})
