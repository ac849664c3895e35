import { join } from 'node:path'
import { jsonlStore } from '@inkfirst/jsonl-store'
import { scratch } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { feeding, numbered } from '../../core/test/mirror-kit/keyword-suite.ts'
import { bytesIn } from './files.ts'
import { sqliteMirror } from '../src/index.ts'

test.each(['caughtUp', 'close'])('after %s, a deleted long message is in no file, and another stays', async (end) => {
  const home = scratch()
  const store = jsonlStore(join(home, 'chats'))
  const { feed, say } = feeding(sqliteMirror(join(home, 'mirror.sqlite')), store)
  await say('kept', numbered(12_000))
  await say('gone', numbered(12_000, 'zebracorn'))
  await feed.caughtUp()
  await store.remove('gone')
  await feed.changed('gone')
  await feed[end]()
  expect([bytesIn(home).includes('ebracorn'), bytesIn(home).includes('w11999x')]).toEqual([false, true])
})
