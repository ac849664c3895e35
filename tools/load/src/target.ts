import { fork } from 'node:child_process'
import { once } from 'node:events'
import { type IncomingMessage, request } from 'node:http'
import { json } from 'node:stream/consumers'
import { type ChatEntry, foldSnapshot, type Snapshot } from '@inkfirst/core'
import { createParser } from 'eventsource-parser'
import type { Commands } from './server.ts'

export interface Target {
  ask<K extends keyof Commands>(name: K): Promise<Awaited<ReturnType<Commands[K]>>>
  api<T>(method: string, path: string, body?: object): Promise<T>
  follow(chat: string): Promise<Subscriber>
  close(): Promise<unknown>
}

export interface Subscriber {
  /** Folds the stream until the chat passes a test. */
  until(test: (chat: Snapshot) => unknown): Promise<Snapshot>
  close(): void
}

/** Starts a server on loopback. It is the only thing that a load is ever aimed at. */
export async function startTarget(folder: string): Promise<Target> {
  const child = fork(new URL('server.js', import.meta.url), [folder], {
    execArgv: ['--expose-gc'],
    env: { TMPDIR: folder },
  })
  const exited = once(child, 'exit')
  await once(child, 'message')
  const ask: Target['ask'] = async (name) => {
    child.send(name)
    return (await once(child, 'message'))[0].result
  }
  const { url, token } = await ask('address')

  async function open(method: string, path: string, body?: object): Promise<IncomingMessage> {
    const sending = request(url + path, { method, agent: false, headers: { authorization: `Bearer ${token}` } })
    const [response] = (await once(sending.end(JSON.stringify(body)), 'response')) as [IncomingMessage]
    if (response.statusCode! >= 300) throw new Error(`${method} ${path}: ${JSON.stringify(await json(response))}`)
    return response
  }
  return {
    ask,
    api: async <T>(method: string, path: string, body?: object) => (await json(await open(method, path, body))) as T,
    follow: async (chat) => subscriber(await open('GET', `/chats/${chat}/events`)),
    close() {
      if (child.connected) child.disconnect()
      return exited
    },
  }
}

function subscriber(response: IncomingMessage): Subscriber {
  const chunks = response.setEncoding('utf8')[Symbol.asyncIterator]() as AsyncIterator<string>
  let chat: Snapshot | undefined
  const parser = createParser({
    onEvent({ event, id, data }) {
      if (event === 'snapshot') chat = JSON.parse(data) as Snapshot
      if (event === 'entries') chat = foldSnapshot(chat!, { entries: JSON.parse(data) as ChatEntry[], cursor: id! })
    },
  })
  return {
    async until(test) {
      while (!chat || !test(chat)) {
        const chunk = await chunks.next()
        if (chunk.done) throw new Error('A stream ended early')
        parser.feed(chunk.value)
      }
      return chat
    },
    close: () => void response.destroy(),
  }
}
