import assert from 'node:assert/strict'
import fs from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { crc32 } from 'node:zlib'
import { type Agent, type ChatEvent, deferred, fold, isStructural, loadState } from '@inkfirst/core'
import { createSink } from '@inkfirst/event-sink'
import { createHost } from '@inkfirst/host'
import { createQueue } from '@inkfirst/journal-queue'
import { jsonlStore } from '@inkfirst/jsonl-store'
import { timed } from './measure.ts'

const fdatasync = promisify(fs.fdatasync)

/** Twenty characters each. */
export function deltaTexts(count: number): string[] {
  return Array.from({ length: count }, (_, n) => `${n} `.padStart(20, 'lorem ipsum dolor sit '))
}

/** One turn, whose first line is numbered `seq`: the message, then all that follows its fsync. */
export function turnEvents(texts: string[], seq: number, question = 'Go on'): [ChatEvent, ChatEvent[]] {
  const link = { uuid: crypto.randomUUID(), parentUuid: null, timestamp: new Date().toISOString() }
  const item = seq + 1
  return [
    { type: 'user', ...link, message: { role: 'user', content: [{ type: 'text', text: question }] } },
    [
      ...texts.map((text): ChatEvent => ({ type: 'delta', item, text })),
      {
        type: 'assistant',
        item,
        ...link,
        message: { id: 'msg', role: 'assistant', content: [{ type: 'text', text: texts.join('') }] },
      },
      { type: 'turn_end', outcome: 'done' },
    ],
  ]
}

/** The limit: encode, checksum and write each line, with the same two fsyncs on the thread pool. */
export async function bareLoop(folder: string, texts: string[]): Promise<number> {
  const fd = fs.openSync(join(folder, 'bare.jsonl'), 'a')
  fs.writeSync(fd, '{}\n')
  await fdatasync(fd)
  const [message, reply] = turnEvents(texts, 2)
  let seq = 1
  const write = (event: ChatEvent): void => {
    const body = JSON.stringify({ type: event.type, seq: ++seq, ...(event as object) }).slice(0, -1)
    fs.writeSync(fd, `${body},"crc":"${crc32(body).toString(16).padStart(8, '0')}"}\n`)
  }
  return timed(async () => {
    write(message)
    await fdatasync(fd)
    for (const event of reply) write(event)
    await fdatasync(fd)
  }).finally(() => fs.closeSync(fd))
}

/** Sink, queue, fold, store and a subscriber, on the log "chat" in this folder. */
export async function writePath(folder: string, texts: string[]): Promise<number> {
  const store = jsonlStore(folder)
  if ((await store.list()).length === 0) await store.create('chat', [])
  const log = await store.open<ChatEvent>('chat', { structural: isStructural })
  const queue = createQueue({ log, state: (await loadState(log)).state, reduce: fold })
  const sink = createSink<ChatEvent>()
  sink.bind(queue)
  let seen = 0
  queue.subscribe(({ entries }) => (seen += entries.length))
  const [message, reply] = turnEvents(texts, queue.state.seq + 1)
  const time = await timed(async () => {
    sink.emit(message)
    await queue.released()
    for (const event of reply) sink.emit(event)
    await queue.released()
  })
  assert.equal(seen, reply.length + 1)
  await queue.close()
  return time
}

/** From `host.send` until a follower has the turn's end. */
export async function wholeHost(folder: string, texts: string[]): Promise<number> {
  const agent: Agent = {
    label: 'Bench',
    start({ sink }) {
      const exit = deferred()
      const send = (): void => {
        for (const text of texts) sink.emit({ type: 'delta', text })
        sink.emit({ type: 'text', text: texts.join('') })
        sink.emit({ type: 'turn_end', outcome: 'done' })
      }
      return { send, answer() {}, interrupt: async () => {}, kill: () => exit.resolve(), exited: exit.promise }
    },
  }
  const host = createHost({ store: jsonlStore(folder), agents: { agent } })
  const { id } = await host.create({ agent: 'agent' })
  const updates = await host.follow(id)
  await updates[Symbol.asyncIterator]().next()
  return timed(async () => {
    await host.send(id, { id: 'one', text: 'Go on' })
    for await (const update of updates) {
      if (update.type === 'entries' && update.entries.some(({ type }) => type === 'turn_end')) return
    }
  }).finally(() => host.close())
}
