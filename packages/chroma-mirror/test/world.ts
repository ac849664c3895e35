import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { text as readText } from 'node:stream/consumers'
import { MODEL_CACHE, startChroma } from '@inkfirst/lab'
import { ChromaClient } from 'chromadb'
import { afterAll, onTestFinished } from 'vitest'
import { chromaMirror, localEmbedder } from '../src/index.ts'

export const said = (id, text, time = id) => ({ id, kind: 'text', text, time })
export const numbered = (count) => Array.from({ length: count }, (_, n) => said(n, `Message number ${n}`))

/** One real server and one real model for a file. */
export async function world() {
  const server = await startChroma()
  const model = localEmbedder({ cacheDir: MODEL_CACHE })
  afterAll(() => model.close())

  /** Opens mirrors on one new collection. */
  const opener = (shared = {}) => {
    const [collection, embedded] = [`test-${randomUUID()}`, []]
    const generate = (texts) => {
      embedded.push(...texts)
      return model.generate(texts)
    }
    const embeddingFunction = { ...model, generate, close: undefined }
    const open = (options = {}) => {
      const mirror = chromaMirror({ url: server.url, collection, embeddingFunction, ...shared, ...options })
      onTestFinished(() => mirror.close())
      return mirror
    }
    return Object.assign(open, { collection, embedded, embeddingFunction })
  }
  const client = new ChromaClient({ host: '127.0.0.1', port: Number(new URL(server.url).port) })
  return { ...server, model, opener, client }
}

const isWrite = ({ method, path }) => method !== 'GET' && !/\/(get|query)$/.test(path)

/** Stands before Chroma. `intercept(request, forward)` gives the answer, or nothing to break the connection. */
export async function proxyTo(target) {
  const proxy = {
    url: '',
    requests: [],
    writes: () => proxy.requests.filter(isWrite),
    intercept: (_request, forward) => forward(),
    /** Runs `instead` for the nth write from now. */
    onWrite(nth, instead) {
      proxy.intercept = (request, forward) => (isWrite(request) && --nth === 0 ? instead(forward) : forward())
    },
  }
  const handle = async (incoming, outgoing) => {
    const { method, url: path, headers } = incoming
    const request = { method, path, headers, body: await readText(incoming), open: true }
    outgoing.on('close', () => (request.open = false))
    proxy.requests.push(request)
    const init = { method, body: request.body || undefined, headers: { 'content-type': 'application/json' } }
    const answer = await proxy.intercept(request, () => fetch(target + path, init))
    if (answer) outgoing.writeHead(answer.status, init.headers).end(await answer.text())
    else outgoing.destroy()
  }
  const server = createServer((incoming, outgoing) => void handle(incoming, outgoing).catch(() => outgoing.destroy()))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  proxy.url = `http://127.0.0.1:${server.address().port}`
  return proxy
}
