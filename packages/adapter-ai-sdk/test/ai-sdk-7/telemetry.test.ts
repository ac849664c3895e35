import { aiSdkAgent } from '@inkfirst/adapter-ai-sdk'
import { deferred } from '@inkfirst/lab'
import { createUIMessageStream, isStepCount, streamText, ToolLoopAgent } from 'ai'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { ANTHROPIC, CHAT, serve, TOOLS } from '../providers.ts'
import { anyTool } from '../setup.ts'
import { call, chatOf, say, screenshot, sent, start, THOUGHT } from '../turns.ts'

const OFF = { isEnabled: false }
const OWN = { integrations: [{}] }
const NO_INPUTS = { recordInputs: false }
const FIXED = { stopWhen: isStepCount(5), maxRetries: 0, onError() {} }

const unwatched =
  (telemetry) =>
  (settings, { messages }) =>
    streamText({ ...FIXED, ...settings, messages, telemetry })
const watched =
  (telemetry) =>
  (settings, { messages, watch }) =>
    streamText(watch({ ...FIXED, ...settings, messages, telemetry }))

/** The ways to call the SDK in which the agent sees everything. */
const SEEN = Object.entries({
  '`watch` and default telemetry': watched(undefined),
  '`watch` and telemetry off': watched(OFF),
  '`watch` and integrations of its own': watched(OWN),
  '`watch` and no inputs recorded': watched(NO_INPUTS),
  '`watch` and an agent class with telemetry off': (settings, { messages, watch }) =>
    new ToolLoopAgent({ ...FIXED, ...settings, telemetry: OFF }).stream({ messages, ...watch() }),
  'no outputs recorded': unwatched({ recordOutputs: false }),
  'copied messages': (settings, { messages }) =>
    streamText({ ...FIXED, ...settings, messages: structuredClone(messages) }),
})
const thoughtsIn = (server) => server.requests.map((request) => sent(request).split('"type":"thinking"').length - 1)

// The warning comes once in a process, so this test is the first.
test('a call that hides its steps gets one warning, which says what to add', async () => {
  const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {})
  const { settings } = await serve(ANTHROPIC)
  let form = watched(OFF)
  const { turn } = await chatOf(aiSdkAgent((modelCall) => form(settings, modelCall)))
  await turn('go')
  expect(warn).not.toHaveBeenCalled()
  form = unwatched(OFF)
  for (const message of ['two', 'three']) await turn(message)
  expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('`...watch()`'), {
    code: 'INKFIRST_HIDDEN_STEPS',
  })
})

test.each([...SEEN, ['no inputs recorded', unwatched(NO_INPUTS)]])(
  'with %s, a tool waits until its call is journalled',
  async (_, form) => {
    const { settings } = await serve(ANTHROPIC, [[call('look')]])
    const [reached, resumed, execute] = [deferred(), deferred(), vi.fn(() => 'seen')]
    const own = {
      tools: { look: anyTool({ execute }) },
      onToolExecutionStart: () => void setImmediate(reached.resolve),
    }
    const types = []
    const sink = { emit: ({ type }) => types.push(type), hint() {}, ready: () => resumed.promise }
    const agent = aiSdkAgent((modelCall) => form({ ...settings, ...own }, modelCall))
    const session = agent.start({ cwd: '.', options: {}, history: async () => [], sink })
    onTestFinished(() => session.kill())
    session.send('one', [{ type: 'text', text: 'go' }])
    await reached.promise
    expect([execute.mock.calls.length, types.includes('tool_call')]).toEqual([0, false])
    resumed.resolve()
    await expect.poll(() => types).toContain('turn_end')
    expect(execute).toHaveBeenCalledOnce()
  },
)

describe.each(SEEN)('with %s', (_, form) => {
  test('thinking goes back only while the instructions are the same', async () => {
    const { server, settings } = await serve(ANTHROPIC, () => [THOUGHT, say('ok')])
    let day
    const { turn } = await chatOf(
      aiSdkAgent((modelCall) => form({ ...settings, instructions: `Day ${day}` }, modelCall)),
    )
    for (day of [0, 0, 1, 1]) await turn('go')
    expect(thoughtsIn(server)).toEqual([0, 1, 0, 1])
  })

  test("a UI message stream's steps are counted once, and the app's own callback is still called", async () => {
    const { settings } = await serve(ANTHROPIC, [[call('run')]])
    const onStepFinish = vi.fn()
    const { chat, turn } = await chatOf(
      aiSdkAgent(async (modelCall) => (await form({ ...settings, onStepFinish }, modelCall)).toUIMessageStream()),
    )
    await turn('go')
    expect([(await chat.read()).state.usage.inputTokens, onStepFinish.mock.calls.length]).toEqual([20, 2])
  })
})

test.each([
  ['off', OFF],
  ['in integrations of its own', OWN],
  ['without inputs', NO_INPUTS],
])(
  'with telemetry %s and no `watch`, an approval outlives its host, and no thinking is refused',
  async (_, telemetry) => {
    const { server, settings } = await serve(ANTHROPIC, [
      [THOUGHT, call('run')],
      [THOUGHT, call('pay')],
      [THOUGHT, say('Paid')],
    ])
    const tools = { ...TOOLS, pay: anyTool({ needsApproval: true, execute: vi.fn(() => 'paid') }) }
    let day = 0
    const { chat, turn } = await chatOf(
      aiSdkAgent((modelCall) => unwatched(telemetry)({ ...settings, tools, instructions: `Day ${day++}` }, modelCall)),
    )
    await chat.send('go')
    const { id } = await chat.prompt()
    await chat.restart()
    await chat.host.answer(chat.id, id, { decision: 'allow' })
    await chat.shows('text: Paid')
    await chat.status('idle')
    expect(await turn('more')).toBe('ok')
    expect([thoughtsIn(server), tools.pay.execute.mock.calls.length]).toEqual([[0, 1, 0, 0], 1])
  },
)

test("the app's own `streamText` with a prompt is not taken for the reply", async () => {
  const { server, settings } = await serve(ANTHROPIC, () => [THOUGHT, say('ok')])
  const helper = await serve(CHAT)
  const { turn } = await chatOf(
    aiSdkAgent(({ messages }) =>
      createUIMessageStream({
        async execute({ writer }) {
          await streamText({ model: helper.settings.model, prompt: 'Think of a title' }).text
          writer.merge(streamText({ ...settings, messages }).toUIMessageStream())
        },
      }),
    ),
  )
  for (const message of ['one', 'two']) await turn(message)
  expect([thoughtsIn(server), helper.server.requests.length]).toEqual([[0, 1], 2])
})

test("thinking is dropped when a tool's computed description changes", async () => {
  let day
  const more = () => ({ tools: { run: anyTool({ description: () => `Day ${day}` }) } })
  const { server, turn } = await start(ANTHROPIC, () => [THOUGHT, say('ok')], { more })
  for (day of [0, 0, 1, 1]) await turn('go')
  expect(thoughtsIn(server)).toEqual([0, 1, 0, 1])
})

test.each([
  ['at its `stopWhen`, given to `watch`', { stopWhen: isStepCount(3) }, 3, []],
  ['after 20 more steps without that', {}, 21, [expect.stringContaining('too many steps')]],
])('a turn in which every request has to be made anew ends %s', async (_, settings, runs, expected) => {
  const shoot = screenshot(10)
  const { turn, notices } = await start(CHAT, () => [call('shoot')], {
    more: () => ({ tools: { shoot }, ...settings }),
  })
  await turn('go')
  expect([shoot.execute.mock.calls.length, await notices()]).toEqual([runs, expected])
})
