import { defineDialect } from '../dialect.ts'
import type { ModelRequest } from '../script.ts'
import { reply } from './reply.ts'
import { type Body, type Content, tokensOf } from './request.ts'
import { rules } from './rules.ts'

const STATUSES: Record<number, string> = {
  400: 'INVALID_ARGUMENT',
  401: 'UNAUTHENTICATED',
  403: 'PERMISSION_DENIED',
  404: 'NOT_FOUND',
  429: 'RESOURCE_EXHAUSTED',
  503: 'UNAVAILABLE',
}

function saidIn({ role, parts }: Content): ModelRequest['said'] {
  return parts.flatMap(({ text, functionCall, functionResponse, inlineData }): ModelRequest['said'] => {
    if (functionCall) return [{ role: 'call', text: functionCall.name! }]
    if (functionResponse) return [{ role: 'result', text: JSON.stringify(functionResponse.response) }]
    const words = inlineData ? `[${inlineData.mimeType.startsWith('image/') ? 'image' : 'file'}]` : text
    return words ? [{ role: role === 'model' ? 'assistant' : 'user', text: words }] : []
  })
}

/** Google's Gemini API. */
export const gemini = defineDialect<Body>({
  path: /^\/v1(beta)?\/models\/[^/]+:(streamGenerateContent|generateContent)$/,
  rules,
  tokens: tokensOf,
  read: ({ contents }) => contents.flatMap(saidIn),
  isStreamed: (_body, path) => path.endsWith(':streamGenerateContent'),
  errorBody: ({ status, message }) => ({ error: { code: status, message, status: STATUSES[status] ?? 'INTERNAL' } }),
  reply,
})
