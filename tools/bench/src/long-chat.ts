import { createHost } from '@inkfirst/host'
import { jsonlStore } from '@inkfirst/jsonl-store'
import { sealedTurns } from './corpus.ts'
import { timed } from './measure.ts'
import { deltaTexts, turnEvents } from './reply.ts'

/** Makes the log "chat", with turns of 20 deltas and with its checkpoints. */
export function createChat(folder: string, turns: number): Promise<void> {
  const texts = deltaTexts(20)
  return jsonlStore(folder).create(
    'chat',
    sealedTurns(turns, (seq) => turnEvents(texts, seq).flat()),
  )
}

/** Locks, recovers and reads the newest 50 items. */
export async function openChat(folder: string): Promise<number> {
  const host = createHost({ store: jsonlStore(folder), agents: {} })
  return timed(() => host.read('chat')).finally(() => host.close())
}
