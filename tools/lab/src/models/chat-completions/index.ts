import { defineDialect, type Dialect } from '../dialect.ts'
import { errorBody } from '../openai/request.ts'
import type { ModelRequest } from '../script.ts'
import { reply } from './reply.ts'
import { type Body, type Message, partsOf, tokensOf } from './request.ts'
import { reasoningRule, rules } from './rules.ts'

function saidIn(message: Message): ModelRequest['said'] {
  const texts = partsOf(message).map(({ type, text }) => text ?? `[${type.replace('_url', '')}]`)
  if (message.role === 'tool') return [{ role: 'result', text: texts.join('\n') }]
  const role = message.role === 'user' || message.role === 'assistant' ? message.role : 'system'
  return [
    ...[message.reasoning_content ?? '', ...texts].filter(Boolean).map((text) => ({ role, text }) as const),
    ...(message.tool_calls ?? []).map((call) => ({ role: 'call', text: call.function.name }) as const),
  ]
}

/** The chat completions API. With `needsReasoning`, each message with a tool call must bring its `reasoning_content` back. */
export function chatCompletions({ needsReasoning = false } = {}): Dialect {
  return defineDialect<Body>({
    path: /^\/v1\/chat\/completions$/,
    rules: needsReasoning ? [...rules, reasoningRule] : rules,
    tokens: tokensOf,
    read: ({ messages }) => messages.flatMap(saidIn),
    isStreamed: (body) => body.stream === true,
    errorBody,
    reply,
  })
}
