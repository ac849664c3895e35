import { AgentEvent } from '@inkfirst/core'
import { expect, test } from 'vitest'
import { Translator } from '../src/translator/translator.ts'
import { Meter } from '../src/translator/usage.ts'

const text = (words: string) => ({ type: 'text', text: words })
const said = (words: string, more?: object) => ({ sessionUpdate: 'agent_message_chunk', content: text(words), ...more })
const call = (fields: object) => ({ sessionUpdate: 'tool_call', toolCallId: 'a', title: 'Working', ...fields })
const later = (fields: object) => ({ sessionUpdate: 'tool_call_update', toolCallId: 'a', ...fields })
const output = (words: string) => ({ content: [{ type: 'content', content: text(words) }] })

function turn(...updates: object[]) {
  const translator = new Translator({})
  const events = [...updates.flatMap((update) => translator.translate(update)), ...translator.end({ isCut: false })]
  return events.map((event) => AgentEvent.parse(event))
}
const only = (type: string, events) => events.filter((event) => event.type === type)

test('a text ends at a thought, a call or another message id', () => {
  const thought = { sessionUpdate: 'agent_thought_chunk', content: text('hm') }
  const events = turn(
    said('a'),
    said('b'),
    thought,
    said('c', { messageId: '1' }),
    said('d'),
    said('e', { messageId: '2' }),
    call({}),
    said('f'),
  )
  const whole = events.filter(({ type }) => type !== 'delta')
  expect(whole.map((event) => event.text ?? event.type)).toEqual(['ab', 'hm', 'cd', 'e', 'part', 'f'])
})

test('a call whose input and title come later is pending until then, and is journalled once', () => {
  const events = turn(
    call({ kind: 'execute', rawInput: {} }),
    later({ status: 'in_progress' }),
    later({ title: 'List files', rawInput: { command: 'ls' } }),
    later({ status: 'in_progress', rawInput: { command: 'ls' } }),
    later({ status: 'completed', title: 'Listed 1 file', ...output('notes') }),
    later({ status: 'completed' }),
  )
  expect(events).toEqual([
    { type: 'part', part: { type: 'tool_input', key: 'a', name: 'execute' } },
    { type: 'tool_call', key: 'a', name: 'execute', input: { command: 'ls' }, details: { title: 'List files' } },
    {
      type: 'tool_result',
      key: 'a',
      content: [text('notes')],
      isError: undefined,
      details: { title: 'Listed 1 file' },
    },
  ])
})

test('a call with no input has its title and paths, even if its only update is its end', () => {
  const events = turn(
    later({ status: 'failed', title: 'Read it', locations: [{ path: '/a' }], rawOutput: { code: 2 } }),
  )
  expect(events).toMatchObject([
    { type: 'tool_call', name: 'tool', input: { title: 'Read it', paths: ['/a'] } },
    { type: 'tool_result', isError: true, content: [text('{"code":2}')] },
  ])
})

test('output streams as it grows, without cutting a text in two, and the result has what replaced it', () => {
  const running = call({ status: 'in_progress', rawInput: 'make' })
  const updates = [later(output('1')), said('a'), later(output('12')), said('b'), later(output('other'))]
  const events = turn(running, ...updates, later({ status: 'completed' }))
  expect(only('delta', events).map((delta) => delta.text)).toEqual(['1', 'a', '2', 'b'])
  expect([only('text', events)[0].text, only('tool_result', events)[0].content]).toEqual(['ab', [text('other')]])
})

test('a result has its diffs and images, and an id can be used again', () => {
  const image = { type: 'content', content: { type: 'image', mimeType: 'image/png', data: 'AAAA' } }
  const created = call({ status: 'completed', content: [{ type: 'diff', path: '/a', newText: 'new\n' }] })
  const results = only('tool_result', turn(created, call({ status: 'completed', content: [image] })))
  expect(results[0].diff).toBe('--- /dev/null\n+++ /a\n@@ -0,0 +1,1 @@\n+new\n')
  expect(results[1].content).toEqual([
    { type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'AAAA' } },
  ])
})

test('a call that still runs when the turn ends is journalled, and one that never began is not', () => {
  const events = turn(call({ status: 'in_progress' }), call({ toolCallId: 'b' }))
  expect(only('tool_call', events).map(({ key }) => key)).toEqual(['a'])
})

test('a plan is the checklist, a picture is a file, and the echo of a message is dropped', () => {
  const entries = ['completed', 'in_progress', 'pending'].map((status) => ({
    content: status,
    status,
    priority: 'low',
  }))
  const picture = said('', { content: { type: 'image', mimeType: 'image/png', data: 'AAAA' } })
  expect(
    turn(said('hi', { sessionUpdate: 'user_message_chunk' }), { sessionUpdate: 'plan', entries }, picture),
  ).toMatchObject([
    { type: 'checklist', entries: [{ status: 'done' }, { status: 'active' }, { status: 'pending' }] },
    { type: 'part', part: { type: 'file', url: 'data:image/png;base64,AAAA' } },
  ])
})

test.each([
  ['as input', { inputTokens: 100, totalTokens: 105 }],
  ['apart', { inputTokens: 40, totalTokens: 107 }],
])('usage is the same if a program counts cached tokens %s, and a cost is counted once', (_, counts) => {
  const meter = new Meter(1)
  meter.update({ used: 10, size: 100, cost: { amount: 1.5, currency: 'USD' } })
  const usage = { outputTokens: 5, thoughtTokens: 2, cachedReadTokens: 60, ...counts }
  expect(meter.read({ usage }, 'm')).toMatchObject([
    { inputTokens: 40, outputTokens: 7, cacheReadTokens: 60, costUsd: 0.5 },
  ])
  expect(meter.read({ usage: 'odd' }, 'm')).toEqual([])
})
