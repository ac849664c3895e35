import { openai, png, type Step } from '@inkfirst/lab'
import { NOT_MEDIA, pdf, replyTo, type Row, testRules, times } from './rule-table.ts'

const MB = 1024 * 1024

const user = (...content) => ({ role: 'user', content })
const hi = { role: 'user', content: 'hi' }
const said = (more?: object) => ({ role: 'assistant', content: [{ type: 'output_text', text: '' }], ...more })
const call = (more?: object) => ({ type: 'function_call', call_id: 'a', name: 'run', arguments: '{}', ...more })
const output = (more?: object) => ({ type: 'function_call_output', call_id: 'a', output: '', ...more })
const image = (data = png().toString('base64')) => ({ type: 'input_image', image_url: `data:image/png;base64,${data}` })
const file = (data: string) => ({ type: 'input_file', file_data: `data:application/pdf;base64,${data}` })
const photos = (count: number) => () => ask([user(...times(count, image(png(3000, 3000).toString('base64'))))])()

const ask = (input: unknown, more?: object) => () => ({ model: 'gpt-5.5', input, ...more })
const round = (callFields?: object, outputFields?: object) => ask([hi, call(callFields), output(outputFields)])
const withId = (call_id: string) => round({ call_id }, { call_id })

const STATELESS = { store: false, include: ['reasoning.encrypted_content'] }
const THOUGHT: Step[] = [{ thinking: ['hm'] }, { text: ['so'] }]

/** The request after a served reply, with those of its items that `pick` returns. */
const served =
  (settings: object, pick = (items) => items, steps = THOUGHT) =>
  async () => {
    const reply = await replyTo(openai, '/v1/responses', ask([hi], settings)(), steps)
    return ask([hi, ...pick(reply.output), hi], settings)()
  }
const references = (items) => items.map(({ id }) => ({ type: 'item_reference', id }))
const first =
  (fields: object) =>
  ([item, ...rest]) => [{ ...item, ...fields }, ...rest]

// prettier-ignore
const ROWS: Row[] = [
  ['no-input', 'must be provided', ask([]), ask('hi')],
  ['item-id', "begins with 'fc'", round({ id: 'toolu_1' }), round({ id: 'fc_1' })],
  ['item-id', 'maximum length 64', ask([said({ id: 'msg'.padEnd(65, '1') })]), ask([said({ id: 'msg'.padEnd(64, '1') })])],
  ['item-id', 'Duplicate item', ask(times(2, said({ id: 'msg_1' }))), ask(times(2, said()))],
  ['message-part', "Invalid value: 'input_text'", ask([said({ content: [{ type: 'input_text', text: 'a' }] })]), ask([said({ content: 'a' })])],
  ['message-part', "Invalid value: 'output_text'", ask([said({ role: 'user' })]), ask([user({ type: 'input_text', text: '' })])],
  ['message-part', 'input[0].content', ask([{ role: 'user' }]), ask([user()])],
  ['phase', "Invalid value: 'final'", ask([said({ phase: 'final' })]), ask([said({ phase: 'final_answer' })])],
  ['call-fields', "'input[1].name': empty string", round({ name: '' }), round({ name: 'a' })],
  ['call-fields', 'does not match pattern', round({ name: 'a.b' }), round({ name: 'b', namespace: 'a' })],
  ['call-fields', 'tools[0].name', ask([hi], { tools: [{ name: 'a b' }] }), ask([hi], { tools: [{ type: 'web_search' }] })],
  ['call-fields', "call_id': empty string", withId(''), withId('a:1')],
  ['call-fields', 'maximum length 64', withId('a'.repeat(65)), withId('a'.repeat(64))],
  ['call-fields', 'input[1].arguments', round({ arguments: undefined }), round({ arguments: '{' })],
  ['call-fields', 'input[2].output', round({}, { output: undefined }), round()],
  ['stored-item', 'Items are not persisted', served({ store: false }), served(STATELESS)],
  ['stored-item', 'Items are not persisted', served(STATELESS, references), served({}, references)],
  ['stored-item', "'rs_1' not found", ask([{ type: 'reasoning', id: 'rs_1', summary: [] }]), ask([{ type: 'reasoning', summary: [] }])],
  ['result-without-call', 'No tool call found for function call output', ask([output(), call()]), round()],
  ['call-without-result', 'No tool output found for function call a', ask([call(), hi]), ask([call(), hi, output()])],
  ['call-without-result', 'custom tool call a', ask([call({ type: 'custom_tool_call' })]), round({ type: 'custom_tool_call' }, { type: 'custom_tool_call_output' })],
  ['encrypted-content', 'could not be decrypted', served(STATELESS, first({ encrypted_content: 'made up' })), served(STATELESS)],
  ['encrypted-content', 'item_id did not match', served(STATELESS, first({ id: 'rs_1' })), served(STATELESS, first({ id: undefined }))],
  ['encrypted-content', 'input[1].summary', served(STATELESS, first({ summary: undefined })), served(STATELESS, first({ summary: [] }))],
  ['encrypted-content', 'could not be decrypted', ask([{ type: 'compaction', encrypted_content: 'made up' }]), served(STATELESS, undefined, [{ compaction: 'a' }])],
  ['reasoning-pair', 'required following item', served({}, ([thought]) => [thought]), served(STATELESS, ([thought]) => [thought])],
  ['reasoning-pair', "required 'reasoning' item", served({}, ([, text]) => [text]), served({}, ([, text]) => [{ ...text, id: undefined }])],
  ['text-length', 'string too long', round({}, { output: 'a'.repeat(10 * MB + 1) }), round({}, { output: 'a'.repeat(10 * MB) }), { window: Infinity }],
  ['image-type', 'valid image', round({}, { output: [image(NOT_MEDIA)] }), round({}, { output: [image(png(1, 9000).toString('base64'))] })],
  ['image-limits', 'number of images', ask([user(...times(1501, image()))]), ask([user(...times(1500, image()))])],
  ['image-limits', 'Total image size', photos(5), photos(4)],
  ['pdf', 'badly formatted', ask([user(file(NOT_MEDIA))]), ask([user(file(pdf(1)))])],
  ['context-window', 'exceeds the context window', ask('a'.repeat(1_100_000)), ask('a'.repeat(1_000_000))],
]

testRules(openai, ROWS)
