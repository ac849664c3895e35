import { gemini, png } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { NOT_MEDIA, pdf, replyTo, type Row, testRules } from './rule-table.ts'

const user = (...parts) => ({ role: 'user', parts })
const model = (...parts) => ({ role: 'model', parts })
const hi = user({ text: 'hi' })
const call = () => ({ functionCall: { name: 'run', args: {} } })
const signed = (thoughtSignature = 'skip_thought_signature_validator') => ({ ...call(), thoughtSignature })
const response = (name = 'run') => ({ functionResponse: { name, response: {} } })
const inline = (mimeType: string, data: string) => ask(user({ inlineData: { mimeType, data } }))

const ask =
  (...contents) =>
  () => ({ contents })
const declaring = (name: string) => () => ({ contents: [hi], tools: [{ functionDeclarations: [{ name }] }] })
const round = ask(hi, model(signed()), user(response()))
const unsigned = ask(hi, model(call()), user(response()))

async function served() {
  const steps = [
    { tool: 'run', input: {} },
    { tool: 'run', input: {} },
  ]
  const { candidates } = await replyTo(gemini, '/v1beta/models/gemini-3-pro:generateContent', ask(hi)(), steps)
  return ask(hi, candidates[0].content, user(response(), response()))()
}

// prettier-ignore
const ROWS: Row[] = [
  ['empty-parts', 'contents is not specified', ask(), ask(hi)],
  ['empty-parts', 'parts must not be empty', ask(hi, model(), hi), ask(hi, hi)],
  ['empty-parts', 'one initialized field', ask(user({})), ask(hi)],
  ['empty-parts', 'must have a text parameter', ask(user({ text: '' })), ask(user({ text: '' }, { text: 'a' }))],
  ['role', 'valid role', ask({ ...hi, role: 'assistant' }), ask({ parts: hi.parts })],
  ['function-name', 'Invalid function name', declaring('1st'), declaring('a.b')],
  ['function-name', 'function_response.name', ask(hi, model(signed()), user(response(''))), round],
  ['call-order', 'function call turn comes', ask(model(signed()), user(response())), round],
  ['call-order', 'function response turn comes', ask(hi, user(response())), round],
  ['response-count', 'number of function response parts', ask(hi, model(signed(), call()), user(response()), user({ text: 'a' })), ask(hi, model(signed(), call()), user(response(), response()))],
  ['signature-corrupt', 'Corrupted', ask(hi, model(signed('AAAA')), user(response())), served],
  ['signature-missing', 'missing a thought_signature', unsigned, ask(...unsigned().contents, hi)],
  ['attachment', 'input image', inline('image/png', NOT_MEDIA), inline('image/png', png().toString('base64'))],
  ['attachment', 'no pages', inline('application/pdf', NOT_MEDIA), inline('application/pdf', pdf(1))],
  ['context-window', 'tokens allowed (100)', ask(user({ text: 'a'.repeat(400) })), ask(user({ text: 'a'.repeat(396) })), { window: 100 }],
]

testRules(gemini, ROWS)

test('Gemini 2.5 needs no signature', () => {
  expect(gemini.check(unsigned(), { path: '/v1beta/models/gemini-2.5-flash:generateContent' })).toBeUndefined()
})
