import { readFileSync, writeFileSync } from 'node:fs'
import { createHandler } from '@inkfirst/http'
import { sseEvents } from '@inkfirst/lab'
import { expect, onTestFinished, test } from 'vitest'
import { world } from './events-world.ts'

test('a chat that could not be read is tried again on the same stream', async () => {
  const { chat, host } = await world()
  const whole = readFileSync(chat.file)
  const file = chat.file.replace(/chat\.jsonl$/, 'broken.jsonl')
  writeFileSync(file, '{"some":"other file"}\n')
  const url = 'http://localhost/api/events?host=false&follow=[{"id":"broken"}]'
  const events = sseEvents(await createHandler(host, { authorize: () => ({}) })(new Request(url)))
  onTestFinished(() => events.return().then(() => {}))
  expect((await events.next()).value.data.update).toMatchObject({ type: 'failure', error: { code: 'not_a_journal' } })
  writeFileSync(file, whole)
  expect((await events.next()).value.data.update.type).toBe('snapshot')
})
