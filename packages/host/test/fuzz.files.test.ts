import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { crc32 } from 'node:zlib'
import { generatorAgent } from '@inkfirst/core'
import { createHost } from '@inkfirst/host'
import { jsonlStore } from '@inkfirst/jsonl-store'
import { fuzz, scratch } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { entriesOf, NAMES } from './pinned.ts'

const HEADER = '{"type":"header","seq":1,"format":1,"id":"0123456789abcdef"}'
const framed = (json: string) =>
  `${json.slice(0, -1)},"crc":"${crc32(json.slice(0, -1)).toString(16).padStart(8, '0')}"}\n`

const agent = generatorAgent('Agent', async function* () {
  yield 'gladly'
})

test('a journal whose lines have good checksums and wrong contents opens, pages and takes another turn', async () => {
  const folder = join(scratch(), 'chats')
  const journals = await Promise.all(NAMES.map(entriesOf))
  await fuzz(30, async (fuzzer) => {
    // The store numbers the lines, so whatever wrote these did not get that wrong.
    const events = fuzzer.pick(journals).map(({ seq: _seq, ...event }) => event)
    const lines = fuzzer.lines(events).map((json, index) => `${json.slice(0, -1)},"seq":${index + 2}}`)
    rmSync(folder, { recursive: true, force: true })
    mkdirSync(folder)
    writeFileSync(
      join(folder, 'chat.jsonl'),
      Buffer.concat([Buffer.from(framed(HEADER)), fuzzer.bytes(Buffer.from(lines.map(framed).join('')))]),
    )

    const errors = []
    const host = createHost({ store: jsonlStore(folder), agents: { agent }, onError: (error) => errors.push(error) })
    try {
      let page = await host.read('chat', { limit: 7 })
      while (page.older) {
        const before = page.items[0].id
        page = await host.read('chat', { limit: 7, before })
        expect(page.items.filter(({ id }) => id >= before)).toEqual([])
      }
      // What is left may be a turn that waits for a durable prompt.
      if ((await host.read('chat')).status === 'waiting') await host.stop('chat')
      await host.update('chat', { agent: 'agent' })
      await host.send('chat', { id: 'new', text: 'more' })
      await expect
        .poll(async () => (await host.read('chat')).items.at(-1)?.text, { interval: 1, timeout: 5000 })
        .toBe('gladly')
      expect(JSON.stringify(await host.read('chat'))).toContain('more')
    } finally {
      await host.close()
    }
    expect(errors).toEqual([])
  })
})
