import { copyFileSync, renameSync, rmSync } from 'node:fs'
import { test } from 'vitest'
import { puppetChat } from './setup.ts'
import { listen } from './listen.ts'

test('files that are added and removed from outside are told of', async () => {
  const { chat, exchange } = await puppetChat()
  await chat.restart()
  const { expectNext } = listen(chat.host)
  copyFileSync(chat.file, `${chat.home}/copy`)
  renameSync(`${chat.home}/copy`, `${chat.home}/chats/copy.jsonl`)
  await expectNext('copy created')
  rmSync(`${chat.home}/chats/copy.jsonl`)
  await expectNext('copy deleted')
  await exchange('one', 'a')
  await expectNext('chat title one', 'chat status working', 'chat status idle', 'chat turn_end done')
})
