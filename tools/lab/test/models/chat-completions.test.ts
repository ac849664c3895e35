import { chatCompletions, png } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { NOT_MEDIA, type Row, testRules } from './rule-table.ts'

const hi = { role: 'user', content: 'hi' }
const calling = (id = 'a', fields?: object, more?: object) => ({
  role: 'assistant',
  reasoning_content: '',
  tool_calls: [{ id, type: 'function', function: { name: 'run', arguments: '{}', ...fields } }],
  ...more,
})
const result = (tool_call_id = 'a', content: unknown = '') => ({ role: 'tool', tool_call_id, content })
const image = (data = png().toString('base64')) => [
  { type: 'image_url', image_url: { url: `data:image/png;base64,${data}` } },
]

const ask =
  (...messages) =>
  () => ({ model: 'gpt-4o', messages })
const round = (id?: string, fields?: object) => ask(hi, calling(id, fields), result(id))
const forgetful = ask(hi, calling('a', {}, { reasoning_content: undefined }), result())

// prettier-ignore
const ROWS: Row[] = [
  ['empty-content', "'messages': empty array", ask(), ask(hi)],
  ['empty-content', "tool_calls': empty array", ask(hi, calling('a', {}, { tool_calls: [] })), round()],
  ['empty-content', 'got null', ask(hi, { role: 'assistant', content: null }), ask(hi, { role: 'assistant', content: '' })],
  ['call-fields', 'maximum length 40', round('a'.repeat(41)), round('a'.repeat(40))],
  ['call-fields', "name': empty string", round('a', { name: '' }), round()],
  ['call-fields', 'function.arguments', round('a', { arguments: undefined }), round()],
  ['result-without-call', "role 'tool' must be a response", ask(hi, calling(), hi, result()), ask(hi, calling(), result(), hi)],
  ['call-without-result', 'response messages: a', ask(hi, calling()), round()],
  ['image', "only allowed for messages with role 'user'", ask(hi, calling(), result('a', image())), ask({ ...hi, content: image() })],
  ['image', 'valid image', ask({ ...hi, content: image(NOT_MEDIA) }), ask({ ...hi, content: image() })],
  ['context-window', 'is 128000 tokens', ask({ ...hi, content: 'a'.repeat(512_000) }), ask({ ...hi, content: 'a'.repeat(511_996) })],
  ['reasoning-content', 'must be passed back', forgetful, round()],
]

testRules(chatCompletions({ needsReasoning: true }), ROWS)

test('a call needs its reasoning only where the provider asks for it', () => {
  expect(chatCompletions().check(forgetful())).toBeUndefined()
})
