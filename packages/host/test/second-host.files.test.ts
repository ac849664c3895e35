import { copyFileSync, rmSync, writeFileSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { follower, twoHosts } from './two-hosts.ts'

test('a follower is told of a rewind, a restore and a delete by another process', async () => {
  const { chat, second, exchange } = await twoHosts()
  const { items } = await exchange('one', 'a')
  copyFileSync(chat.file, `${chat.home}/backup`)
  const { seen, shows } = await follower(second)
  await chat.host.rewind(chat.id, items[1].id)
  await shows('user: one')
  await chat.restart()
  writeFileSync(chat.file, readFileSync(`${chat.home}/backup`))
  await shows('user: one', 'text: a')
  rmSync(chat.file)
  await expect.poll(() => seen.types.at(-1)).toBe('deleted')
})
