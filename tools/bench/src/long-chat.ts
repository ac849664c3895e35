import { type ChatEvent, fold, initialState, sealIfDue } from '@inkfirst/core'
import { createHost } from '@inkfirst/host'
import { jsonlStore } from '@inkfirst/jsonl-store'
import { timed } from './measure.ts'
import { deltaTexts, turnEvents } from './reply.ts'

/** Makes the log "chat", with turns of 20 deltas and with its checkpoints. */
export function createChat(folder: string, turns: number): Promise<void> {
  function* events(): Generator<ChatEvent> {
    const texts = deltaTexts(20)
    let state = initialState
    const counted = (event: ChatEvent): ChatEvent => {
      state = fold(state, { ...event, seq: state.seq + 1 })
      return event
    }
    for (let turn = 0; turn < turns; turn++) {
      for (const event of turnEvents(texts, state.seq + 1).flat()) yield counted(event)
      const seal = sealIfDue(state)
      if (seal) yield counted(seal)
    }
  }
  return jsonlStore(folder).create('chat', events())
}

/** Locks, recovers and reads the newest 50 items. */
export async function openChat(folder: string): Promise<number> {
  const host = createHost({ store: jsonlStore(folder), agents: {} })
  return timed(() => host.read('chat')).finally(() => host.close())
}
