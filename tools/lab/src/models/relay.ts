import type { IncomingMessage, ServerResponse } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { listenOnLoopback } from './loopback.ts'

/** A real API, and the header that carries its key. */
export interface Upstream {
  origin: string
  headers: Record<string, string>
}

export interface Relay {
  url: string
  /** What the API refused for its content or size. */
  refusals: { rule: string; message: string }[]
  /** How many requests it answered. */
  answered: number
}

const NOT_PASSED_ON =
  /^(host|connection|content-length|transfer-encoding|accept-encoding|authorization|x-api-key|x-goog-api-key)$/
/** The Responses API can refuse a request inside a stream that began well. */
const REFUSED_IN_STREAM = /"code":\s*"(context_length_exceeded|invalid_\w+)"/

/** Stands on loopback where a scripted model would, and passes each request to a real API. Only it knows the key. */
export async function startRelay(upstream: Upstream): Promise<Relay> {
  const relay: Relay = { url: '', refusals: [], answered: 0 }
  relay.url = await listenOnLoopback((request, response) => {
    passOn(upstream, relay, request, response).catch((error: Error) => response.destroy(error))
  })
  return relay
}

async function passOn(
  upstream: Upstream,
  relay: Relay,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const left = new AbortController()
  response.on('close', () => left.abort())
  const headers = Object.entries(request.headers).filter(([name]) => !NOT_PASSED_ON.test(name)) as [string, string][]
  const answer = await fetch(upstream.origin + request.url!, {
    method: request.method,
    headers: [...headers, ...Object.entries(upstream.headers)],
    body: request.method === 'POST' ? new Uint8Array(await buffer(request)) : undefined,
    signal: left.signal,
  })
  response.writeHead(answer.status, { 'content-type': answer.headers.get('content-type') ?? 'text/plain' })
  let text = ''
  for await (const chunk of answer.body ?? []) {
    text += Buffer.from(chunk).toString()
    response.write(chunk)
  }
  if ([400, 413, 422].includes(answer.status) || REFUSED_IN_STREAM.test(text))
    relay.refusals.push({ rule: `status ${answer.status}`, message: text.slice(-1000) })
  else if (answer.ok) relay.answered++
  response.end()
}
