import { join } from 'node:path'
import { fold, initialState, textContent } from '@inkfirst/core'
import { jsonlStore } from '@inkfirst/jsonl-store'
import { dataOf, sealIfDue } from '@inkfirst/lab'

/** Writes a journal as a host would have, without its fsyncs. The answers differ in length. */
export function writeLongChat(env, id: string, turns: number) {
  function* events() {
    let state = initialState
    const folded = (event) => {
      state = fold(state, { ...event, seq: state.seq + 1 })
      return event
    }
    const line = (role: string, text: string) => ({
      type: role,
      uuid: crypto.randomUUID(),
      parentUuid: state.last,
      timestamp: new Date().toISOString(),
      message: { id: 'reply', role, content: textContent(text) },
    })
    yield folded({ type: 'settings', agent: 'demo' })
    for (let n = 1; n <= turns; n++) {
      yield folded(line('user', `Question q${n}x`))
      yield folded(line('assistant', `Answer ${n}.${' More.'.repeat((n * 37) % 90)}`))
      yield folded({ type: 'turn_end', outcome: 'done' })
      const seal = sealIfDue(state)
      if (seal) yield folded(seal)
    }
  }
  return jsonlStore(join(dataOf(env), 'chats')).create(id, events())
}
