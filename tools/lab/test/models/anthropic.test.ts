import { anthropic, png, signedThinking, type Step } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { NOT_MEDIA, pdf, replyTo, type Row, testRules, times } from './rule-table.ts'

const OLD = 'claude-sonnet-4-5-20250929'
const MB = 1024 * 1024

const text = (words: string, more?: object) => ({ type: 'text', text: words, ...more })
const user = (...content) => ({ role: 'user', content })
const assistant = (...content) => ({ role: 'assistant', content })
const hi = user(text('hi'))
const ok = assistant(text('ok'))
const system = { role: 'system', content: 'Be brief' }
const call = (more?: object) => ({ type: 'tool_use', id: 'a', name: 'run', input: {}, ...more })
const result = (more?: object) => ({ type: 'tool_result', tool_use_id: 'a', content: 'done', ...more })
const media = (type: string, media_type: string, data: string) => ({
  type,
  source: { type: 'base64', media_type, data },
})
const image = (width = 1, height = 1, type = 'image/png') => media('image', type, png(width, height).toString('base64'))
const document = (data: string, type = 'application/pdf') => media('document', type, data)
const search = { type: 'server_tool_use', id: 'srvtoolu_1', name: 'web_search', input: {} }
const found = { type: 'web_search_tool_result', tool_use_id: 'srvtoolu_1', content: [] }
const compacting = { context_management: { edits: [{ type: 'compact_20260112' }] } }

const ask = (messages: object[], more?: object) => () => ({ model: 'claude-sonnet-5-5', messages, ...more })
const askOld = (messages: object[]) => ask(messages, { model: OLD })
const round = (callFields?: object, resultFields?: object, more?: object) =>
  ask([hi, assistant(call(callFields)), user(result(resultFields))], more)
const after = (...blocks) => ask([hi, assistant(...blocks), hi])
const plain = ask([hi])

/** A conversation with one served reply for each list of steps, and then a change to it. */
const served =
  (replies: Step[][], change = (_body) => {}, more?: object) =>
  async () => {
    const body = ask([user(text('hi'))], { system: 'Be kind', tools: [{ name: 'run' }], ...more })()
    for (const steps of replies) {
      const { content } = await replyTo(anthropic, '/v1/messages', body, steps)
      body.messages.push(assistant(...content), user(text('more')))
    }
    change(body)
    return body
  }
const THOUGHT: Step[] = [{ thinking: ['hm'] }, { text: ['so'] }]
const thrice = (change?, more?: object) =>
  served([THOUGHT, [{ thinking: [] }, { text: ['so'] }], THOUGHT], change, more)
const forget =
  (...turns: number[]) =>
  (body) =>
    turns.forEach((turn) => body.messages[turn].content.shift())
const newPrompt = (body) => (body.system = 'Today is Monday')
const dropping = { thinking: { block_binding: { prefix_mismatch_behavior: 'drop_block' } } }
const redacted: Step[][] = [[{ redactedThinking: 'secret' }, { text: ['so'] }]]
const searched: Step[][] = [[{ webSearch: 'rain' }, { text: ['wet'] }]]

// prettier-ignore
const ROWS: Row[] = [
  ['no-messages', 'at least one message', ask([]), ask([ok, hi, hi])],
  ['lone-surrogate', 'no low surrogate', ask([user(text('\ud83d'))]), ask([user(text('😀 \\ud83d'))])],
  ['lone-surrogate', 'no high surrogate', round({ input: { a: '\ude00' } }), round({ input: { a: '😀' } })],
  ['role', 'Unexpected role "tool"', ask([{ ...hi, role: 'tool' }]), plain],
  ['system-message', "top-level 'system'", ask([system, hi]), ask([hi, system])],
  ['system-message', 'not supported on this model', askOld([hi, system]), ask([hi, system], { model: 'claude-opus-4-8' })],
  ['system-message', 'must follow', ask([hi, ok, system]), ask([hi, system, system, ok, hi])],
  ['system-message', 'must precede', ask([hi, system, hi]), ask([hi, { role: 'system', content: [], output_config: {} }, hi])],
  ['empty-content', 'user messages must have', ask([{ role: 'user', content: '' }]), ask([{ role: 'user', content: 'hi' }])],
  ['empty-content', 'optional final assistant', after(), askOld([hi, assistant()])],
  ['blank-text', 'must be non-empty', after(text(''), text('a')), after(text('\n'), text('a'))],
  ['blank-text', 'must be non-empty', round({}, { content: [text('')] }), round({}, { content: '' })],
  ['blank-text', 'system: text', ask([hi], { system: [text('')] }), ask([hi], { system: '' })],
  ['blank-text', 'non-whitespace', after(text(' \n')), after(text(' a\n'))],
  ['blank-text', 'non-whitespace', ask([user(image(), text(' '))]), ask([user(image())])],
  ['prefill', 'must end with a user message', ask([hi, ok]), askOld([hi, ok])],
  ['prefill', 'trailing whitespace', askOld([hi, assistant(text('a '))]), askOld([hi, assistant(text('a ')), hi])],
  ['cache-markers', 'Found 5', after(...times(5, text('a', { cache_control: {} }))), after(...times(4, text('a', { cache_control: {} })))],
  ['compaction', 'require a `compact_20260112` strategy', after({ type: 'compaction', content: 'a' }), ask([assistant({ type: 'compaction', content: 'a' }), hi], compacting)],
  ['compaction', 'cannot be empty', served([[{ compaction: '' }]], undefined, compacting), served([[{ compaction: 'a' }]], undefined, compacting)],
  ['tool-definition', 'should match pattern', ask([hi], { tools: [{ name: 'a.b' }] }), round({ name: 'a.b' })],
  ['tool-definition', 'must be unique', ask([hi], { tools: times(2, { name: 'a' }) }), ask([hi], { tools: [{ name: 'a' }, { name: 'b' }] })],
  ['block-role', '`tool_use` blocks can only', ask([user(call())]), round()],
  ['block-role', '`tool_result` blocks can only', after(call(), result()), round()],
  ['block-role', "'image' blocks", after(image()), round({}, { content: [image()] })],
  ['call-fields', 'tool_use.id', round({ id: 'a:1' }, { tool_use_id: 'a:1' }), round({ id: 'a-1' }, { tool_use_id: 'a-1' })],
  ['call-fields', 'at least 1', round({ name: '' }), round({ name: 'a' })],
  ['call-fields', 'at most 200', round({ name: 'a'.repeat(201) }), round({ name: 'a'.repeat(200) })],
  ['call-fields', 'valid dictionary', round({ input: 'ls' }), round({ input: { input: 'ls' } })],
  ['duplicate-id', 'must be unique', ask([...round()().messages, ...round()().messages]), ask([...round()().messages, ...round({ id: 'b' }, { tool_use_id: 'b' })().messages])],
  ['duplicate-id', 'single result', ask([hi, assistant(call()), user(result(), result())]), round()],
  ['result-without-call', 'unexpected `tool_use_id`', ask([hi, ok, user(result())]), ask([hi, assistant(call()), ok, user(result())])],
  ['call-without-result', 'immediately after: a', after(call()), round()],
  ['call-without-result', 'immediately after: a', ask([hi, assistant(call()), hi, user(result())]), ask([hi, assistant(call()), user(result()), hi])],
  ['error-result', 'cannot be empty', round({}, { is_error: true, content: '' }), round({}, { is_error: true })],
  ['error-result', 'must be type `text`', round({}, { is_error: true, content: [image()] }), round({}, { content: [image()] })],
  ['tool-reference', "'b' not found", round({}, { content: [{ type: 'tool_reference', tool_name: 'b' }] }), round({}, { content: [{ type: 'tool_reference', tool_name: 'b' }] }, { tools: [{ name: 'b' }] })],
  ['server-tool', 'without a corresponding `web_search_tool_result`', after(search), ask([hi, assistant(search, call()), user(result())])],
  ['server-tool', 'unexpected `tool_use_id`', after(found), after(search, found)],
  ['server-tool', '^srvtoolu_', ask([hi, assistant({ ...search, id: 'ws_1' })]), ask([hi, assistant(search)])],
  ['search-result', 'Invalid `encrypted_content`', served(searched, (body) => (body.messages[1].content[1].content[0].encrypted_content = '')), served(searched)],
  ['thinking-signature', 'Field required', after({ type: 'thinking', thinking: 'hm' }, text('a')), after(signedThinking('hm'), text('a'))],
  ['thinking-signature', 'Invalid `signature`', after({ ...signedThinking('hm'), signature: 'made up' }, text('a')), after(signedThinking(''), text('a'))],
  ['thinking-signature', 'Invalid `signature`', thrice((body) => (body.messages[1].content[0].thinking += '!')), thrice()],
  ['thinking-signature', 'Invalid `data`', served(redacted, (body) => (body.messages[1].content[0].data = 'AAAA')), served(redacted)],
  ['thinking-last', 'cannot be `thinking`', after(signedThinking('hm')), ask([hi, assistant(signedThinking('hm')), ok, hi])],
  ['thinking-binding', '`system` prompt differs', thrice(newPrompt), thrice(newPrompt, { model: 'claude-opus-5' })],
  ['thinking-binding', '`system` prompt differs', thrice(newPrompt, { model: 'claude-fable-5-1' }), thrice(newPrompt, dropping)],
  ['thinking-binding', '`system` prompt differs', served(redacted, newPrompt), served(redacted, (body) => Object.assign(body, { system: 'New', model: OLD }))],
  ['thinking-binding', '`anthropic-beta` header', thrice(newPrompt, dropping), thrice(undefined, dropping), { headers: {} }],
  ['thinking-binding', '`tools` list differs', thrice((body) => body.tools.push({ name: 'b' })), thrice((body) => body.tools.push({ name: 'b', defer_loading: true }))],
  ['thinking-binding', 'earlier message differs', thrice((body) => (body.messages[2].content = 'less')), thrice((body) => (body.messages[2].content = 'more'))],
  ['thinking-binding', 'earlier message differs', thrice((body) => body.messages.splice(0, 2)), thrice((body) => (body.messages[0].content[0].cache_control = {}))],
  ['thinking-binding', 'is missing', thrice(forget(3)), thrice(forget(1, 5))],
  ['thinking-binding', 'earlier message differs', served([THOUGHT, [{ compaction: 'a' }, ...THOUGHT]], (body) => body.messages[3].content.shift(), compacting), served([THOUGHT, [{ compaction: 'a' }, ...THOUGHT]], (body) => body.messages.splice(0, 3), compacting)],
  ['request-size', 'maximum allowed number of bytes', () => ask([user(...times(4, image(2600, 2600)))])(), () => ask([user(...times(3, image(2600, 2600)))])()],
  ['image-type', "should be 'image/jpeg'", ask([user(image(1, 1, 'image/bmp'))]), ask([user(image())])],
  ['image-type', 'valid jpeg image', round({}, { content: [image(1, 1, 'image/jpeg')] }), round({}, { content: [image()] })],
  ['image-type', 'cannot be empty', ask([user(media('image', 'image/png', ''))]), ask([user(image())])],
  ['image-bytes', `> ${10 * MB} bytes`, () => ask([user(image(2810, 2810))])(), () => ask([user(image(2800, 2800))])()],
  ['image-pixels', '8000 pixels', ask([user(image(1, 8001))]), ask([user(image(1, 8000))])],
  ['image-pixels', 'many-image', ask([user(...times(21, image(2001)))]), ask([user(...times(20, image(2001)))])],
  ['media-count', '101 + 0 > 100', askOld([user(...times(101, image()))]), ask([user(...times(600, image()))])],
  ['pdf', 'not valid', ask([user(document(NOT_MEDIA))]), ask([user(document(pdf(1)))])],
  ['pdf', "should be 'application/pdf'", ask([user(document(pdf(1), 'text/csv'))]), ask([user(document(pdf(1)))])],
  ['pdf', '100 PDF pages', askOld([user(document(pdf(100)), document(pdf(1)))]), askOld([user(document(pdf(100)))])],
  ['context-window', '> 200000 maximum', askOld([user(text('a'.repeat(800_000)))]), ask([user(text('a'.repeat(800_000)))])],
  ['context-window', '> 100 maximum', ask([user(text('語'.repeat(100)))]), ask([user(text('a'.repeat(390)))]), { window: 100 }],
  ['context-window', '> 100 maximum', ask([user(image(300, 300))]), ask([user(image(300, 300)), assistant({ type: 'compaction', content: 'a' }), hi], compacting), { window: 100 }],
]

testRules(anthropic, ROWS)

test('a request that is too large has its own status and type', () => {
  const refusal = anthropic.check(ask([user(text('a'.repeat(32 * MB)))])())!
  expect(refusal.status).toBe(413)
  expect(anthropic.errorBody(refusal)).toMatchObject({ type: 'error', error: { type: 'request_too_large' } })
})
