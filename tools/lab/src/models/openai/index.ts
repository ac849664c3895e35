import { defineDialect } from '../dialect.ts'
import type { ModelRequest } from '../script.ts'
import { itemRules } from './item-rules.ts'
import { reply } from './reply.ts'
import { type Body, errorBody, type Item, itemsOf, type Part, partsOf, tokensOf } from './request.ts'
import { sizeRules } from './size-rules.ts'

const wordsOf = ({ type, text }: Part): string => text ?? `[${type.replace('input_', '')}]`

function saidIn({ type, role, name, content, summary, output }: Item): ModelRequest['said'] {
  if (type.endsWith('_call')) return [{ role: 'call', text: name ?? type }]
  if (type.endsWith('_output')) return [{ role: 'result', text: partsOf(output).map(wordsOf).join('\n') }]
  if (type.startsWith('compaction')) return [{ role: 'system', text: `[${type}]` }]
  return partsOf(summary ?? content)
    .map(wordsOf)
    .map((text) => {
      if (summary || role === 'assistant') return { role: 'assistant', text }
      return { role: role === 'user' && !/^(<[\w/]|# AGENTS\.md)/.test(text) ? 'user' : 'system', text }
    })
}

/** OpenAI's Responses API. */
export const openai = defineDialect<Body>({
  path: /^\/v1\/responses$/,
  rules: [...itemRules, ...sizeRules],
  tokens: tokensOf,
  read: (body) => itemsOf(body).flatMap(saidIn),
  isStreamed: (body) => body.stream === true,
  errorBody,
  // The API finds that an input is too long only after the stream has begun.
  errorEvents(error) {
    if (error.code !== 'context_length_exceeded') return undefined
    return [
      { type: 'error', sequence_number: 0, ...errorBody(error) },
      { type: 'response.failed', sequence_number: 1, response: { status: 'failed', ...errorBody(error) } },
    ]
  },
  // See github.com/openai/codex/pull/22809.
  ownSteps: (body) =>
    itemsOf(body).at(-1)?.type === 'compaction_trigger' ? [{ compaction: 'The chat so far' }] : undefined,
  reply,
})
