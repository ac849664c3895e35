import fc from 'fast-check'
import { expect, test } from 'vitest'
import { ClaudeTranslator } from '../../src/translator/translator.ts'

const init = { type: 'system', subtype: 'init', session_id: 's' }
const queued = (uuid: string) => ({ type: 'command_lifecycle', command_uuid: uuid, state: 'queued' })
const result = (more = {}) => ({ type: 'result', is_error: false, ...more })

function translate(translator: ClaudeTranslator, ...messages) {
  return messages.flatMap((message) => translator.translate(message)).map(({ type }) => type)
}

test('a message that it does not know, or in a shape that it does not know, is never fatal', () => {
  const known = fc.constantFrom('assistant', 'user', 'system', 'result', 'stream_event', 'command_lifecycle', 'new')
  const field = fc.constantFrom('message', 'event', 'subtype', 'usage', 'patch', 'errors', 'tool_use_result')
  const message = fc.tuple(known, fc.dictionary(field, fc.jsonValue())).map(([type, fields]) => ({ type, ...fields }))
  const translator = new ClaudeTranslator()
  fc.assert(
    fc.property(fc.oneof(message, fc.jsonValue()), (value) => Array.isArray(translator.translate(value))),
    { seed: 1, numRuns: 1000 },
  )
})

test("a send is accepted only by its own uuid, after the turn's start", () => {
  const translator = new ClaudeTranslator()
  translator.expect('ours', { send: 'send' })
  expect(translate(translator, queued('other'))).toEqual([])
  expect(translate(translator, queued('ours'), queued('ours'), init)).toEqual(['turn_start', 'session'])
  const requesting = (uuid: string) => ({
    type: 'system',
    subtype: 'status',
    status: 'requesting',
    user_message_uuids: [uuid],
  })
  expect(translate(translator, requesting('other'), requesting('ours'), requesting('ours'))).toEqual(['accepted'])
})

test('the end of a turn that Claude began by itself does not end the send that waits behind it', () => {
  const translator = new ClaudeTranslator()
  translator.expect('ours', { send: 'send' })
  expect(translate(translator, init, queued('ours'), result({ origin: { kind: 'task-notification' } }))).not.toContain(
    'turn_end',
  )
  expect(translate(translator, init, result({ user_message_uuids: ['ours'] }))).toEqual(['turn_end'])
})

test("a task's end between turns waits for the next turn, or for a flush", () => {
  const translator = new ClaudeTranslator()
  const task = (subtype: string) => ({ type: 'system', subtype, task_id: 't', tool_use_id: 'call' })
  expect(translate(translator, init, task('task_started'), result(), task('task_notification'))).toEqual([
    'session',
    'turn_start',
    'task',
    'turn_end',
  ])
  expect(translator.flush()).toEqual([{ type: 'task', key: 'call', running: false }])
})

test("a refusal's fallback takes back the refused reply once, drops its late result, and is shown", () => {
  const translator = new ClaudeTranslator()
  const said = (uuid, block, more = {}) => ({
    type: 'assistant',
    uuid,
    message: { id: uuid, content: [block] },
    ...more,
  })
  const events = [
    said('a', { type: 'text', text: 'Refused' }),
    said('b', { type: 'tool_use', id: 'call', name: 'Bash', input: {} }),
    said('c', { type: 'text', text: 'Better' }, { supersedes: ['a'] }),
    {
      type: 'system',
      subtype: 'model_refusal_fallback',
      retracted_message_uuids: ['a', 'b', 'unknown'],
      fallback_model: 'other',
      content: 'Another model answered.',
    },
    { type: 'user', message: { content: [{ type: 'tool_result', tool_use_id: 'call' }] } },
  ].flatMap((message) => translator.translate(message))
  expect(events.slice(2)).toMatchObject([
    { type: 'retraction', key: events[0].key },
    { type: 'text', text: 'Better' },
    { type: 'retraction', key: 'call' },
    { type: 'notice', text: 'Another model answered.' },
    { type: 'in_force', model: 'other' },
  ])
})

test.each([
  [{ error: 'rate_limit', error_status: 429 }, 'in 4 seconds: the account has sent too many requests.'],
  [{ error: 'unknown', error_status: null, retry_delay_ms: 400 }, 'in 1 second: the connection to the API failed.'],
  [{ error: 'some_new_code', error_status: 418 }, 'in 4 seconds: the request to the API failed.'],
  [{ no_response: { waited_ms: 180_000 } }, 'in 4 seconds: the API did not answer for 3 minutes.'],
  [{ usage_limit: {}, retry_delay_ms: 18_000_000 }, 'in 5 hours: the account has reached its usage limit.'],
])('a retry says when and why in words: %j', (fields, words) => {
  const retry = { type: 'system', subtype: 'api_retry', attempt: 2, max_retries: 10, retry_delay_ms: 4200, ...fields }
  expect(new ClaudeTranslator().translate(retry)).toEqual([{ type: 'hint', text: `Retrying (2 of 10) ${words}` }])
})

test.each([
  [{ subtype: 'model_refusal_no_fallback', content: 'The model declined.' }, 'The model declined.'],
  [{ subtype: 'notification', priority: 'high', text: 'Sign in again soon.' }, 'Sign in again soon.'],
  [{ subtype: 'plugin_install', status: 'failed', name: 'lint', error: 'No access.' }, 'lint could not be installed'],
  [{ subtype: 'memory_recall', memories: [{ path: 'tea.md' }] }, 'tea.md'],
  [{ type: 'auth_status', error: 'The token has expired.' }, 'The token has expired.'],
  [{ type: 'rate_limit_event', rate_limit_info: { status: 'allowed_warning' } }, 'close to its usage limit'],
])('the user is told of %j', (message, words) => {
  const events = new ClaudeTranslator().translate({ type: 'system', ...message })
  expect(events).toEqual([{ type: 'notice', text: expect.stringContaining(words) }])
})

test('a session whose transcript lost lines is not resumed', () => {
  const translator = new ClaudeTranslator()
  const lost = { type: 'system', subtype: 'session_writes_lost', lost: ['transcript'] }
  expect(translate(translator, init, lost)).toContain('notice')
  expect(translator.translate(result())).toMatchObject([{ type: 'turn_end', spent: true }])
})
