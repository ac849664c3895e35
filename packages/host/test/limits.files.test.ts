import { readdirSync, readlinkSync } from 'node:fs'
import { expect, test } from 'vitest'
import { delta, done, puppetChat } from './setup.ts'

test('a follower that stops in the middle of its catch-up holds no file open', async () => {
  const { chat, begin } = await puppetChat()
  const { cursor } = await chat.read()
  await begin('go', ...Array(1000).fill(delta('x'.repeat(1000))), done)
  const end = await chat.status('idle')
  const updates = (await chat.host.follow(chat.id, { after: cursor }))[Symbol.asyncIterator]()
  expect((await updates.next()).value.cursor).not.toBe(end.cursor)
  const opened = readdirSync('/proc/self/fd', { withFileTypes: true }).filter(({ name }) => {
    try {
      return readlinkSync(`/proc/self/fd/${name}`) === chat.file
    } catch {
      return false // It was the listing's own.
    }
  })
  expect(opened).toHaveLength(1)
})
