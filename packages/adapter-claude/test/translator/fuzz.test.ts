import { expectAccepted, fuzz, imageBlock, scratch } from '@inkfirst/lab'
import { test } from 'vitest'
import { ClaudeTranslator } from '../../src/translator/translator.ts'

const system = (subtype: string, fields = {}) => ({ type: 'system', subtype, ...fields })
const stream = (event: object) => ({ type: 'stream_event', parent_tool_use_id: null, event })
const delta = (index: number, fields: object) => stream({ type: 'content_block_delta', index, delta: fields })
const reply = (uuid: string, block: object, fields = {}) => ({
  type: 'assistant',
  uuid,
  parent_tool_use_id: null,
  message: { id: 'm1', model: 'model', content: [block] },
  ...fields,
})
const user = (content: unknown, fields = {}) => ({ type: 'user', uuid: 'u', message: { content }, ...fields })
const hunk = { oldStart: 1, oldLines: 1, newStart: 1, newLines: 1, lines: ['-a', '+b'] }

const SESSION = [
  { type: 'command_lifecycle', command_uuid: 'ours', state: 'queued' },
  system('init', { session_id: 's' }),
  user('go', { uuid: 'ours', isReplay: true }),
  system('status', { status: 'requesting', user_message_uuids: ['ours'] }),
  stream({ type: 'message_start', message: { id: 'm0' } }),
  delta(0, { text: ' §1§ ' }),
  system('api_retry', { attempt: 1, max_retries: 3, error: 'overloaded' }),
  stream({ type: 'message_start', message: { id: 'm1' } }),
  delta(0, { thinking: ' §2§ ' }),
  reply('a', { type: 'thinking', thinking: ' §2§ ', signature: 'signed' }),
  delta(1, { text: ' §3§ ' }),
  reply('b', { type: 'text', text: ' §3§ ' }, { aborted: false }),
  reply('c', { type: 'tool_use', id: 'edit', name: 'Edit', input: { file_path: ' §4§ ' } }),
  reply('d', { type: 'tool_use', id: 'task', name: 'Task', input: { prompt: ' §5§ ' } }),
  reply('e', { type: 'server_tool_use', name: 'web_search', input: { query: ' §6§ ' } }),
  system('task_started', { task_id: 't', tool_use_id: 'task', is_backgrounded: true }),
  reply('f', { type: 'text', text: ' §7§ ' }, { parent_tool_use_id: 'task' }),
  user([{ type: 'tool_result', tool_use_id: 'edit', content: ' §8§ ', is_error: false }], {
    tool_use_result: { type: 'update', filePath: 'a', content: 'b', structuredPatch: [hunk] },
  }),
  user([{ type: 'tool_result', tool_use_id: 'task', content: [imageBlock(), { type: 'new', value: { a: 1 } }] }]),
  system('compact_boundary', { compact_metadata: { preserved_messages: { uuids: ['a'] } } }),
  user(' §9§ '),
  system('informational', { content: ' §10§ ', prompt_submit_outcome: { prompt_kept: true } }),
  {
    type: 'result',
    is_error: false,
    user_message_uuids: ['ours'],
    model_usage_since_last_result: { model: { inputTokens: 1, outputTokens: 2, costUSD: 0.1 } },
  },
  system('task_notification', { task_id: 't', patch: { status: 'completed' } }),
  system('init', { session_id: 's' }),
  { ...reply('g', {}), error: 'unknown', message: { model: '<synthetic>', content: ' §11§ ' } },
  { type: 'result', is_error: true, errors: [' §12§ '], terminal_reason: 'api_error', usage: { output_tokens: 1 } },
]

test('whatever becomes of a session, its events are valid, invent nothing and are taken by a host', async () => {
  const folder = scratch()
  await fuzz(50, async (fuzzer) => {
    const translator = new ClaudeTranslator()
    translator.expect('ours', { send: 'send' })
    const lines = fuzzer.lines(SESSION)
    const events = lines.flatMap((line) => translator.translate(JSON.parse(line)))
    await expectAccepted(folder, lines.join(), [...events, ...translator.flush()])
  })
})
