import { setTimeout as sleep } from 'node:timers/promises'
import type { Log, Store, StoreError } from '@inkfirst/jsonl-store'
import { Hono } from 'hono'
import { streamSSE } from 'hono/streaming'

/** The app's own events. The store knows nothing of them. */
export type Said = { type: 'question' | 'word' | 'answer'; text: string }

/** Stands in for a model. */
async function* parrot(question: string): AsyncGenerator<Said> {
  yield { type: 'question', text: question }
  for (const text of question.split(/(?<= )/)) yield sleep<Said>(20, { type: 'word', text })
  yield { type: 'answer', text: `You said: ${question}` }
}

/** Append, then yield: nobody is sent what the file lacks. */
async function* journalled(log: Log<Said>, events: AsyncIterable<Said>): AsyncGenerator<Said> {
  try {
    for await (const event of events) {
      const entry = log.append(event)
      await log.synced() // It waits only after a structural event.
      yield entry
    }
  } finally {
    await log.close()
  }
}

export function chatApp(store: Store, onTurnEnd?: (id: string) => Promise<void>): Hono {
  return new Hono()
    .onError((error, c) => c.json({ code: (error as StoreError).code }, 400))
    .post('/chats/:id', async (c) => {
      const [id, question] = [c.req.param('id'), await c.req.text()]
      const log = await store.open<Said>(id, { structural: (event) => event.type !== 'word', create: true })
      return streamSSE(c, async (stream) => {
        for await (const entry of journalled(log, parrot(question)))
          await stream.writeSSE({ data: JSON.stringify(entry) })
        await onTurnEnd?.(id)
      })
    })
    .get('/chats/:id', async (c) => {
      const reader = store.read<Said>(c.req.param('id'))
      const onDisk = await reader.last({ sync: true })
      return streamSSE(c, async (stream) => {
        for await (const { entries } of reader.after(Number(c.req.query('after') ?? 0), onDisk.cursor))
          for (const entry of entries) await stream.writeSSE({ data: JSON.stringify(entry) })
      })
    })
}
