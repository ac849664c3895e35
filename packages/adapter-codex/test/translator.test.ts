import { AgentEvent } from '@inkfirst/core'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { CodexTranslator } from '../src/translator/index.ts'
import { Notification } from '../src/translator/messages.ts'

// What the real program can't be made to do on cue.

function opened() {
  const translator = new CodexTranslator()
  translator.open('main', 'model')
  const tell = (method: string, params: object = {}) =>
    translator.translate({ method, params: { threadId: 'main', ...params } })
  return {
    translator,
    tell,
    start: (id: string, threadId = 'main') => tell('turn/started', { threadId, turn: { id } }),
    end: (id: string, more: object = { status: 'completed' }) => tell('turn/completed', { turn: { id, ...more } }),
    echo: (turnId: string) =>
      tell('item/started', { turnId, item: { type: 'userMessage', id: 'u', clientId: 'send' } }),
    complete: (item: object) => tell('item/completed', { item: { id: 'k', ...item } }),
  }
}

const failed = { status: 'failed', error: { message: 'Broke' } }

test('no message is fatal, and every event is valid', () => {
  const methods = Notification.options.map(({ shape }) => shape.method.value)
  const value = fc.oneof(
    fc.jsonValue(),
    fc.string(),
    fc.record({ id: fc.string(), type: fc.constantFrom('mcpToolCall', 'reasoning', 'sleep', 'new') }),
  )
  const params = fc.dictionary(
    fc.constantFrom('item', 'turn', 'itemId', 'delta', 'message', 'goal', 'error', 'plan'),
    value,
  )
  const message = fc.oneof(fc.jsonValue(), fc.record({ method: fc.constantFrom(...methods, 'new/thing'), params }))
  const property = fc.property(fc.array(message, { size: 'medium' }), (messages) => {
    const { translator } = opened()
    const events = messages.flatMap((each) => translator.translate(each))
    expect(events.filter((event) => event.type !== 'hint' && !AgentEvent.safeParse(event).success)).toEqual([])
  })
  fc.assert(property)
})

describe('a send', () => {
  test('is accepted by its echo and not by the reply, even after an error', () => {
    const { translator, tell, start, echo, end } = opened()
    translator.expect('send')
    expect([...translator.placed('send', 'a'), ...start('a')]).toEqual([{ type: 'turn_start' }])
    expect(tell('error', { error: failed.error, willRetry: false })).toEqual([])
    expect(echo('a')).toEqual([{ type: 'accepted', send: 'send' }])
    expect(end('a', failed)).toEqual([{ type: 'turn_end', outcome: 'error', text: 'Broke', resume: 'main a' }])
  })

  test.each([
    ['interrupted', 'interrupted'],
    ['completed', 'error'],
  ])('with no echo is rejected by a turn that is %s, even one that never started', (status, outcome) => {
    const { translator, end } = opened()
    translator.expect('send')
    translator.placed('send', 'a')
    expect(end('a', { status })).toMatchObject([{ outcome, rejected: true, resume: undefined }])
    expect(translator.isBusy).toBe(false)
  })

  test.each(['before', 'after'])('outlasts another turn that ends %s the reply', (when) => {
    const { translator, tell, start, echo, end } = opened()
    start('goal')
    tell('item/agentMessage/delta', { itemId: 'lost', delta: 'x' })
    translator.expect('send')
    const steps = [() => end('goal', failed), () => translator.placed('send', 'a')]
    const events = (when === 'before' ? steps : steps.reverse()).flatMap((step) => step())
    expect(events).toMatchObject([
      { type: 'retraction', key: 'lost' },
      { type: 'notice', text: 'Broke' },
    ])
    expect([...start('a'), ...echo('a'), ...end('a')].at(-1)).toMatchObject({ outcome: 'done', resume: 'main a' })
  })

  test('ends with the reply if its turn ended first', () => {
    const { translator, end } = opened()
    translator.expect('send')
    expect(end('a', failed)).toEqual([])
    expect(translator.placed('send', 'a')).toMatchObject([{ type: 'turn_end', text: 'Broke', rejected: true }])
  })

  test('that is refused leaves the turn of a goal running', () => {
    const { translator, start } = opened()
    start('goal')
    translator.expect('send')
    expect(translator.refused({ outcome: 'error' })).toMatchObject([{ rejected: true }, { type: 'turn_start' }])
  })
})

test.each([
  ['text', 'item/agentMessage/delta', { itemId: 'k', delta: 'x' }],
  ['a command', 'item/started', { item: { type: 'commandExecution', id: 'k', command: 'ls' } }],
])('a turn that is interrupted with %s open cannot be resumed', (_, method, params) => {
  const { tell, start, end } = opened()
  start('a')
  tell(method, params)
  expect(end('a', { status: 'interrupted' }).at(-1)).toMatchObject({ type: 'turn_end', resume: undefined })
})

test('the end of the goal before does not end a new one', () => {
  const { translator, tell } = opened()
  const update = (objective: string, status: string) => tell('thread/goal/updated', { goal: { objective, status } })
  update('old', 'active')
  translator.goal.expect(' new ')
  expect([...update('old', 'complete'), ...tell('thread/goal/cleared'), ...update('new', 'active')]).toEqual([])
  expect(tell('thread/goal/cleared')).toEqual([{ type: 'goal_end' }])
})

test('a subagent that speaks before its call names it still lands under that call', () => {
  const { tell, start, complete } = opened()
  expect([
    ...start('b', 'child'),
    ...tell('item/agentMessage/delta', { threadId: 'child', itemId: 't', delta: 'x' }),
  ]).toEqual([])
  const events = complete({ type: 'collabAgentToolCall', tool: 'spawnAgent', receiverThreadIds: ['child'] })
  expect(events.map(({ type }) => type)).toEqual(['tool_call', 'task', 'tool_result', 'task', 'delta'])
  expect(events.at(-1)).toMatchObject({ parent: 'k' })
  expect(tell('thread/closed', { threadId: 'child' })).toEqual([{ type: 'task', key: 'k', running: false }])
})

test('the parts of a reasoning summary stream as they end up', () => {
  const { tell, complete } = opened()
  const streamed = ['One', 'Two'].flatMap((delta, summaryIndex) => [
    ...tell('item/reasoning/summaryPartAdded', { itemId: 'k', summaryIndex }),
    ...tell('item/reasoning/summaryTextDelta', { itemId: 'k', delta }),
  ])
  expect(streamed).toMatchObject([{ text: 'One' }, { text: '\n\n' }, { text: 'Two' }])
  expect(complete({ type: 'reasoning', summary: ['One', 'Two'] })).toMatchObject([{ text: 'One\n\nTwo' }])
})

test.each([
  [{ type: 'webSearch', query: 'q' }, 'web_search', { content: [] }],
  [{ type: 'imageGeneration', result: 'AAAA' }, 'image_generation', { content: [{ type: 'image' }] }],
  [
    { type: 'mcpToolCall', server: 's', tool: 't', status: 'failed', error: { message: 'No' } },
    'mcp__s__t',
    { isError: true, content: [{ text: 'No' }] },
  ],
  [
    {
      type: 'mcpToolCall',
      server: 's',
      tool: 't',
      result: { content: [{ type: 'image', data: 'AAAA', mimeType: 'image/png' }] },
    },
    'mcp__s__t',
    { content: [{ type: 'image' }] },
  ],
])('%j is a call with its result', (item, name, result) => {
  expect(opened().complete(item)).toMatchObject([
    { type: 'tool_call', name },
    { type: 'tool_result', ...result },
  ])
})
