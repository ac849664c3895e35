import { defineDialect } from '../dialect.ts'
import type { ModelRequest } from '../script.ts'
import { messageRules } from './message-rules.ts'
import { reply } from './reply.ts'
import { blocksOf, type Body, type Placed, tokensOf, topBlocks } from './request.ts'
import { sizeRules } from './size-rules.ts'
import { thinkingRules } from './thinking.ts'
import { toolRules } from './tool-rules.ts'

/** See platform.claude.com/docs/en/api/errors. */
const ERROR_TYPES: Record<number, string> = {
  400: 'invalid_request_error',
  401: 'authentication_error',
  403: 'permission_error',
  404: 'not_found_error',
  413: 'request_too_large',
  429: 'rate_limit_error',
  529: 'overloaded_error',
}

function saidIn({ role, block }: Placed): ModelRequest['said'][number] {
  if (block.type === 'tool_use') return { role: 'call', text: block.name! }
  if (block.type === 'tool_result')
    return {
      role: 'result',
      text: blocksOf(block.content)
        .map((part) => part.text)
        .join('\n'),
    }
  const text = (block.text ?? block.thinking ?? `[${block.type}]`).replace(/\n$/, '')
  return { role: /^<(system-reminder|local-command)/.test(text) ? 'system' : role, text }
}

/** Anthropic's Messages API. */
export const anthropic = defineDialect<Body>({
  path: /^\/v1\/messages$/,
  rules: [...messageRules, ...toolRules, ...thinkingRules, ...sizeRules],
  tokens: tokensOf,
  read: (body) => topBlocks(body).map(saidIn),
  isStreamed: (body) => body.stream === true,
  errorBody: ({ status, message }) => ({ type: 'error', error: { type: ERROR_TYPES[status] ?? 'api_error', message } }),
  reply,
})
