import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { onTestFinished } from 'vitest'
import { inOrder, type ModelRequest, type Script, type Step } from './script.ts'

export type Send = (type: string, fields: object) => void
export type BlockStep = Exclude<Step, string | { wait: unknown } | { status: number }>

/** One vendor's API. */
export interface Dialect {
  path: string
  read(body: Record<string, unknown>): ModelRequest['said']
  /** Begins a streamed reply. */
  reply(send: Send, body: Record<string, unknown>): { block(step: BlockStep, isFinished: boolean): void; end(): void }
}

export interface ModelServer {
  url: string
  requests: ModelRequest[]
  script: Script
}

/** A model's API on loopback, until the test ends. */
export async function startModel(dialect: Dialect, script: Script = inOrder()): Promise<ModelServer> {
  const model: ModelServer = { url: '', requests: [], script }
  const server = createServer((request, response) => {
    const play = async (): Promise<unknown> => {
      if (request.method !== 'POST' || request.url?.split('?')[0] !== dialect.path) return response.writeHead(404).end()
      const body = (await json(request)) as Record<string, unknown>
      model.requests.push({ body, said: dialect.read(body) })
      const steps = model.script(model.requests.at(-1)!)
      const [first] = steps
      if (typeof first === 'object' && 'status' in first) {
        const error = { type: 'error', error: { type: 'api_error', message: first.message } }
        return response.writeHead(first.status, { 'content-type': 'application/json' }).end(JSON.stringify(error))
      }
      response.writeHead(200, { 'content-type': 'text/event-stream' })
      const reply = dialect.reply(
        (type, fields) => response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`),
        body,
      )
      for (const [index, step] of steps.entries()) {
        if (step === 'hang') return
        // What was written must reach the program before the connection breaks.
        if (step === 'drop') return sleep(200).then(() => response.destroy())
        if ('wait' in step) await step.wait
        else if (!('status' in step)) reply.block(step, typeof steps[index + 1] !== 'string')
      }
      reply.end()
      return response.end()
    }
    play().catch((error: Error) => response.destroy(error))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => {
    server.closeAllConnections()
    server.close()
  })
  model.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  return model
}
