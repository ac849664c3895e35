import { readFileSync, renameSync, writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { granted } from './granted.ts'

test('a backup that is restored under the host does not bring back a revoked grant', async () => {
  const { chat, prompt, isAsked } = await granted()
  writeFileSync(`${chat.file}.backup`, readFileSync(chat.file))
  await chat.host.revoke(chat.id, prompt)
  renameSync(`${chat.file}.backup`, chat.file)
  expect(await isAsked()).toBe(true)
})
