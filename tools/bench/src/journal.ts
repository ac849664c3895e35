import { copyFileSync } from 'node:fs'
import { join } from 'node:path'
import { createChat, openChat } from './long-chat.ts'
import { compare, scratch } from './measure.ts'
import { bareLoop, deltaTexts, wholeHost, writePath } from './reply.ts'

export async function benchJournal(): Promise<void> {
  const reply = deltaTexts(2000)
  await compare('A reply of 40,000 characters in 2,000 deltas', {
    'bare loop': (folder) => bareLoop(folder, reply),
    'sink, queue, fold, store, subscriber': (folder) => writePath(folder, reply),
    'host.send to a follower': (folder) => wholeHost(folder, reply),
  })

  const [short, long] = [scratch(), scratch()]
  try {
    await Promise.all([createChat(short.folder, 100), createChat(long.folder, 10_000)])
    const longReply = deltaTexts(20_000)
    const inLongChat = (folder: string): Promise<number> => {
      copyFileSync(join(long.folder, 'chat.jsonl'), join(folder, 'chat.jsonl'))
      return writePath(folder, reply)
    }
    const contenders = {
      'in a new chat': (folder: string) => writePath(folder, reply),
      'in a reply ten times as long': async (folder: string) => (await writePath(folder, longReply)) / 10,
      'after 10,000 turns': inLongChat,
    }
    await compare('The cost of 2,000 deltas', contenders, { rounds: 15 })
    await compare('Opening a chat at its newest 50 items', {
      '100 turns': () => openChat(short.folder),
      '10,000 turns': () => openChat(long.folder),
    })
  } finally {
    short.remove()
    long.remove()
  }
}
