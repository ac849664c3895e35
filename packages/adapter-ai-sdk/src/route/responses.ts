import { type ErrorInfo, errorInfo } from '@inkfirst/core'
import { replyStream } from '@inkfirst/core/internal/node'
import type { Frame } from '../protocol.ts'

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

export function streamResponse(frames: AsyncIterable<Frame>, cancelled: AbortController): Response {
  const encode = (frame?: Frame): Uint8Array => Buffer.from(frame ? `data: ${JSON.stringify(frame)}\n\n` : ':\n\n')
  const failure = (error: unknown): Uint8Array => encode(lastFrame(error))
  const body = replyStream(frames, encode, { ping: ':\n\n', failure, stop: () => cancelled.abort() })
  return new Response(body, {
    headers: { ...NO_STORE, 'content-type': 'text/event-stream', 'x-accel-buffering': 'no' },
  })
}

/** After a host has closed, the client tries the next one. */
function lastFrame(cause: unknown): Frame | undefined {
  const { error } = explain(cause)
  return error.code === 'closed' ? undefined : { type: 'end', error: error.message }
}
