import fc from 'fast-check'
import { expect, test } from 'vitest'
import { ClaudeTranslator } from './translator.ts'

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
