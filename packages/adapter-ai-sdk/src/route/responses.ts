import { eventStream, explainError, replyStream } from '@inkfirst/core/internal/node'
import type { Frame } from '../protocol.ts'

const MORE_STATUSES = { unsupported: 405 }

export function jsonResponse(body: object, status = 200): Response {
  return Response.json(body, { status, headers: { 'cache-control': 'no-store' } })
}

export function jsonStream(parts: AsyncIterable<string>): Response {
  const headers = { 'content-type': 'application/json', 'cache-control': 'no-store' }
  return new Response(
    replyStream(parts, (text) => Buffer.from(text)),
    { headers },
  )
}

export function errorResponse(cause: unknown): Response {
  const { status, error } = explainError(cause, MORE_STATUSES)
  return jsonResponse({ error }, status)
}

export function streamResponse(frames: AsyncIterable<Frame>, cancelled: AbortController): Response {
  const encode = (frame?: Frame): Uint8Array => Buffer.from(frame ? `data: ${JSON.stringify(frame)}\n\n` : ':\n\n')
  const failure = (error: unknown): Uint8Array => encode(lastFrame(error))
  return eventStream(frames, encode, { failure, stop: () => cancelled.abort() })
}

/** After a host has closed, the client tries the next one. */
function lastFrame(cause: unknown): Frame | undefined {
  const { error } = explainError(cause, MORE_STATUSES)
  return error.code === 'closed' ? undefined : { type: 'end', error: error.message }
}
