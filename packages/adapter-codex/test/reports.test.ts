import { inOrder } from '@inkfirst/lab'
import { describe, expect, test } from 'vitest'
import { call, header, imported, output, turn, user } from './rollouts.ts'
import { codexChat, heard, itemsOf, loseThreads, sentItems } from './world.ts'

const steps = (...statuses: string[]) => ({
  plan: statuses.map((status, index) => ({ step: `Step ${index}`, status })),
})
const FIRST = steps('in_progress', 'pending')
const LAST = steps('completed', 'in_progress')
const entries = [
  { text: 'Step 0', status: 'done' },
  { text: 'Step 1', status: 'active' },
]
const marked = { name: 'update_plan', details: { isChecklist: true } }

describe('update_plan', () => {
  test('is one checklist, and a new thread gets its calls back as they were made', async () => {
    const script = inOrder(...[FIRST, LAST].map((input) => [{ tool: 'update_plan', input }]))
    const { chat, model, env } = await codexChat(script)
    expect((await chat.turn('go')).state.checklist?.entries).toEqual(entries)
    expect(await itemsOf(chat, 'part')).toMatchObject([{ part: { type: 'checklist', data: entries } }])
    expect(await itemsOf(chat, 'tool')).toMatchObject([marked, marked])
    await loseThreads(chat, env)
    await chat.turn('next')
    expect(sentItems(model)).toContainEqual(expect.objectContaining({ arguments: JSON.stringify(LAST) }))
  })

  test('inside a code mode script is the checklist too, and a new thread gets only the script', async () => {
    const script = inOrder([{ tool: 'exec', input: { input: `await tools.update_plan(${JSON.stringify(LAST)})` } }])
    const { chat, model, env } = await codexChat(script, { model: 'gpt-6-sol' })
    expect((await chat.turn('go')).state.checklist?.entries).toEqual(entries)
    await loseThreads(chat, env)
    await chat.turn('next')
    expect(heard(model).filter((line) => line.startsWith('call'))).toEqual(['call: exec'])
  })

  test.each([
    [{}, true],
    [{ settings: 'tools.update_plan.enabled = false' }, false],
    [{ config: { 'tools.update_plan.enabled': false } }, false],
  ])('with %j is given to the model: %s', async (setup, isGiven) => {
    const { chat, model } = await codexChat(undefined, setup)
    await chat.turn('go')
    expect((model.requests[0]!.body.tools as { name: string }[]).some(({ name }) => name === 'update_plan')).toBe(
      isGiven,
    )
  })

  test('is one checklist in an imported chat, without a list that Codex refused', async () => {
    const update = (id: string, input: object, result = 'Plan updated') => [
      call(id, 'update_plan', input),
      output(id, result),
    ]
    const calls = [...update('a', FIRST), ...update('b', LAST), ...update('c', steps('pending'), 'Not in Plan mode')]
    const chat = await imported([header(), ...turn(user('go'), ...calls)])
    expect(await itemsOf(chat, 'part')).toMatchObject([{ part: { type: 'checklist', data: entries } }])
    expect(await itemsOf(chat, 'tool')).toMatchObject([marked, marked, marked])
  })
})

test("the context's use grows with the chat, and falls after a compaction", async () => {
  const { chat } = await codexChat(inOrder([{ text: ['word '.repeat(20_000)] }]), { window: 200_000 })
  const first = (await chat.turn('one')).state.context!
  const second = (await chat.turn('two')).state.context!
  const compacted = (await chat.turn('/compact')).state.context!
  // Codex keeps a twentieth of the window back.
  expect(first.window).toBe(190_000)
  expect(second.tokens).toBeGreaterThan(first.tokens + 20_000)
  expect(compacted.tokens).toBeLessThan(second.tokens / 2)
})

test('rate limits are reported with when they reset, if the provider gives any', async () => {
  const { chat, model } = await codexChat()
  expect((await chat.turn('one')).state.rateLimits).toBeUndefined()
  model.headers = {
    'x-codex-primary-used-percent': '42',
    'x-codex-primary-window-minutes': '300',
    'x-codex-primary-reset-at': '1900000000',
    'x-codex-secondary-used-percent': '100',
    'x-codex-secondary-window-minutes': '10080',
  }
  expect((await chat.turn('two')).state.rateLimits).toEqual([
    { id: 'codex:primary', label: '5-hour limit', used: 0.42, resetsAt: '2030-03-17T17:46:40.000Z', isReached: false },
    { id: 'codex:secondary', label: 'Weekly limit', used: 1, isReached: true },
  ])
})
