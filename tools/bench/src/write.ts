import { statSync } from 'node:fs'
import { join } from 'node:path'
import { compare, type Contender, scratch, timed } from './measure.ts'
import { deltaTexts, type Step, turn } from './work.ts'
import { bareLoop } from './writers/bare.ts'
import { inkfirst } from './writers/inkfirst.ts'
import { durableStreams, piDurable, piSessions, sqlite } from './writers/others.ts'
import type { Writer } from './writers/writer.ts'

const WRITERS = {
  Inkfirst: inkfirst,
  'bare loop': bareLoop,
  'SQLite, tiered': sqlite('tiered'),
  'pi SessionManager (no fsync)': piSessions,
}
const SLOW_WRITERS = {
  'SQLite, FULL': sqlite('full'),
  'Durable Streams': durableStreams('each'),
  'Durable Streams, a whole step in one append': durableStreams('batched'),
  'pi-durable, JSONL': piDurable,
}

function writing(writer: Writer, steps: Step[], chats = 1): Contender {
  return async (folder) => {
    const system = await writer(folder)
    const writes = []
    for (let n = 0; n < chats; n++) writes.push(await system.chat(`chat-${n}`))
    const all = writes.map((write) => async () => {
      for (const step of steps) await write(step)
    })
    const time = await timed(() => Promise.all(all.map((run) => run())))
    await system.close()
    return time
  }
}

function race(title: string, steps: Step[], chats: number, rounds: number): Promise<void> {
  const contenders = Object.entries({ ...WRITERS, ...SLOW_WRITERS }).map(
    ([name, writer]) => [name, writing(writer, steps, chats)] as const,
  )
  return compare(title, Object.fromEntries(contenders), {
    rounds,
    warmUps: Math.ceil(rounds / 4),
    seldom: Object.keys(SLOW_WRITERS),
  })
}

export async function benchWrite(): Promise<void> {
  const reply = turn(deltaTexts(2000))
  const toolTurn = turn(deltaTexts(200), { calls: 5 })
  await race('One reply of 40,000 characters in 2,000 deltas', reply, 1, 41)
  await race('One tool turn', toolTurn, 1, 41)
  await race('200 chats, a tool turn each, at once', toolTurn, 200, 5)

  console.log('\nBytes in the journal for each character of a reply')
  for (const deltas of [2000, 20_000]) {
    const { folder, remove } = scratch()
    await writing(inkfirst, turn(deltaTexts(deltas)))(folder)
    console.log(`  ${deltas} deltas: ${(statSync(join(folder, 'chat-0.jsonl')).size / (20 * deltas)).toFixed(2)}`)
    remove()
  }
}
