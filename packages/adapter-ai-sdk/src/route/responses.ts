import { type ErrorInfo, errorInfo } from '@inkfirst/core'
import type { Frame } from '../protocol.ts'

/** Proxies drop a connection that stays silent. */
const KEEP_ALIVE_MS = 15_000
const NO_STORE = { 'cache-control': 'no-store' }

const CODES = {
  400: ['invalid_input', 'invalid_id', 'unknown_agent'],
  401: ['unauthorized'],
  403: ['forbidden'],
  404: ['not_found'],
  405: ['unsupported'],
  409: ['conflict', 'busy', 'locked', 'newer_format'],
  413: ['too_large', 'line_too_long'],
  422: ['not_a_journal', 'import_failed'],
  503: ['closed'],
  507: ['write_failed', 'sync_failed', 'open_failed'],
}

export function jsonResponse(body: object, status = 200): Response {
  return Response.json(body, { status, headers: NO_STORE })
}

export function errorResponse(cause: unknown): Response {
  const { status, error } = explain(cause)
  return jsonResponse({ error }, status)
}

/** An unforeseen error, such as one from `authorize`, may say what a caller must not know. */
function explain(cause: unknown): { status: number; error: ErrorInfo } {
  const error = errorInfo(cause)
  const [status] = Object.entries(CODES).find(([, codes]) => codes.includes(error.code)) ?? []
  if (status) return { status: Number(status), error }
  console.error(cause)
  return { status: 500, error: { code: 'internal', message: 'The server failed. Its log says why' } }
}

/** Takes the next frame only when the last has been sent, so a slow client holds no backlog here. */
export function streamResponse(frames: AsyncIterator<Frame>, cancelled: AbortController): Response {
  const encoder = new TextEncoder()
  let keepAlive: NodeJS.Timeout
  const body = new ReadableStream<Uint8Array>({
    start(stream) {
      const ping = (): void => {
        if (stream.desiredSize! > 0) stream.enqueue(encoder.encode(':\n\n'))
      }
      keepAlive = setInterval(ping, KEEP_ALIVE_MS).unref()
      ping() // Some servers send the headers only with the first bytes.
    },
    async pull(stream) {
      const frame = await frames.next().then((next) => (next.done ? undefined : next.value), lastFrame)
      if (cancelled.signal.aborted) return
      if (frame) return stream.enqueue(encoder.encode(`data: ${JSON.stringify(frame)}\n\n`))
      clearInterval(keepAlive)
      stream.close()
    },
    async cancel() {
      clearInterval(keepAlive)
      cancelled.abort()
      await frames.return?.()
    },
  })
  return new Response(body, {
    headers: { ...NO_STORE, 'content-type': 'text/event-stream', 'x-accel-buffering': 'no' },
  })
}

/** After a host has closed, the client tries the next one. */
function lastFrame(cause: unknown): Frame | undefined {
  const { error } = explain(cause)
  return error.code === 'closed' ? undefined : { type: 'end', error: error.message }
}
