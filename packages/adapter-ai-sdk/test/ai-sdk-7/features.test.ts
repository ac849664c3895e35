import { aiSdkAgent } from '@inkfirst/adapter-ai-sdk'
import { imageBlock, png } from '@inkfirst/lab'
import { experimental_createSteering, isStepCount, simulateReadableStream, streamText } from 'ai'
import { MockLanguageModelV4 } from 'ai/test'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { ANTHROPIC, PROVIDERS, serve } from '../providers.ts'
import { anyTool, App, expectLines, PNG } from '../setup.ts'
import { call, chatOf, conversationOf, say, sent, start, THOUGHT } from '../turns.ts'

const FINISH = { type: 'finish', finishReason: { unified: 'stop' }, usage: { inputTokens: {}, outputTokens: {} } }
const words = (id, delta) => [
  { type: 'text-start', id },
  { type: 'text-delta', id, delta },
  { type: 'text-end', id },
]
const mockModel = (provider, ...replies) =>
  new MockLanguageModelV4({
    provider,
    doStream: async () => ({
      stream: simulateReadableStream({ chunks: [...(replies.shift() ?? words('0', 'ok')), FINISH] }),
    }),
  })

describe.each([
  ['a result', (result) => result],
  ['a UI message stream', (result) => result.toUIMessageStream()],
])('from %s', (_, form) => {
  test.each(PROVIDERS)(
    '`toolApproval` allows, denies and asks, and $name is told the same in later turns',
    async (provider) => {
      const { server, settings } = await serve(provider, [
        [THOUGHT, call('read'), call('wipe')],
        [THOUGHT, call('read'), call('wipe'), call('pay')],
      ])
      const runs = []
      const tools = Object.fromEntries(
        ['read', 'wipe', 'pay'].map((name) => [name, anyTool({ execute: () => runs.push(name) })]),
      )
      const toolApproval = {
        read: 'approved',
        wipe: { type: 'denied', reason: 'Never.' },
        pay: { type: 'user-approval', reason: 'It costs money.' },
      }
      const app = new App(
        aiSdkAgent(({ messages }) =>
          form(streamText({ ...settings, tools, toolApproval, messages, stopWhen: isStepCount(5) })),
        ),
      )
      const chat = app.tab()
      const done = chat.sendMessage({ text: 'go' })
      const { id, text } = await app.journal.prompt()
      expect(text).toBe('Allow pay? It costs money.')
      await chat.addToolApprovalResponse({ id: String(id), approved: true })
      await done
      const decided = [
        { state: 'output-available', approval: { isAutomatic: true, approved: true } },
        { state: 'output-denied', approval: { isAutomatic: true, approved: false, reason: 'Never.' } },
      ]
      for (const tab of [chat, await app.loaded()])
        expect(tab.lastMessage.parts.filter(({ approval }) => approval)).toMatchObject([
          ...decided,
          ...decided,
          { state: 'output-available', approval: { approved: true } },
        ])

      await chat.sendMessage({ text: 'more' })
      const [, second, , later] = server.requests
      expect(conversationOf(later).slice(0, conversationOf(second).length)).toEqual(conversationOf(second))
      expect([runs, server.requests.length]).toEqual([['read', 'read', 'pay'], 4])
    },
  )

  test('an approved call whose tool is gone gets an error, and the one beside it runs once', async () => {
    const { settings } = await serve(ANTHROPIC, [[THOUGHT, call('pay'), call('send')]])
    const send = anyTool({ needsApproval: true, execute: vi.fn(() => 'sent') })
    let tools = { ...settings.tools, send }
    const { chat } = await chatOf(
      aiSdkAgent(({ messages }) => form(streamText({ ...settings, tools, messages, onError() {} }))),
    )
    await chat.send('go')
    const prompts = (await chat.status('waiting')).state.open.filter(({ kind }) => kind === 'prompt')
    tools = { send }
    for (const { id } of prompts) await chat.host.answer(chat.id, id, { decision: 'allow' })
    await chat.shows('text: ok')
    expect(await chat.outline()).toEqual(expect.arrayContaining(['tool: pay (error)', 'tool: send']))
    expect(send.execute).toHaveBeenCalledOnce()
  })

  test('a custom part goes back to its own provider in its place, and to no other', async () => {
    const providerMetadata = { acme: { encryptedContent: 'sealed' } }
    const own = mockModel('acme', [
      ...words('0', 'One'),
      { type: 'custom', kind: 'acme.compaction', providerMetadata },
      ...words('1', 'Two'),
    ])
    const other = mockModel('other')
    let model = own
    const { chat, turn } = await chatOf(aiSdkAgent(({ messages }) => form(streamText({ model, messages }))))
    await turn('go')
    await chat.restart()
    for (model of [own, other]) await turn('more')
    expect(own.doStreamCalls[1].prompt[1].content).toMatchObject([
      { text: 'One' },
      { type: 'custom', kind: 'acme.compaction', providerOptions: providerMetadata },
      { text: 'Two' },
    ])
    expect(other.doStreamCalls[0].prompt[1].content).toMatchObject([{ text: 'One' }, { text: 'Two' }])
  })

  test("a reasoning file, a citation and the app's steering message are shown, and the model keeps that message", async () => {
    const citations = [{ source: { type: 'source', sourceType: 'url', id: 's', url: 'https://example.com' } }]
    const file = { type: 'reasoning-file', mediaType: 'image/png', data: { type: 'data', data: PNG } }
    const model = mockModel('acme', [file, ...words('0', 'Cited').with(-1, { type: 'text-end', id: '0', citations })])
    const app = new App(
      aiSdkAgent(({ messages }) => {
        const steering = experimental_createSteering()
        const picture = { type: 'file', mediaType: 'image/png', data: { type: 'data', data: PNG } }
        const onStepEnd = () => {
          if (model.doStreamCalls.length === 1)
            void steering.steer({ role: 'user', content: [{ type: 'text', text: 'Shorter' }, picture] })
        }
        return form(
          streamText({ model, messages, experimental_steering: steering, onStepEnd, stopWhen: isStepCount(5) }),
        )
      }),
    )
    const chat = app.tab()
    await chat.sendMessage({ text: 'go' })
    const url = `data:image/png;base64,${PNG}`
    expect((await app.loaded()).lastMessage.parts).toMatchObject([
      { type: 'step-start' },
      { type: 'reasoning-file', url },
      { text: 'Cited', citations },
      { type: 'steering-message', parts: [{ text: 'Shorter' }, { type: 'file', url }] },
      { type: 'step-start' },
      { text: 'ok' },
    ])
    await chat.sendMessage({ text: 'more' })
    expect(model.doStreamCalls[2].prompt.map(({ content }) => content[0].text)).toEqual([
      'go',
      'Cited',
      'Shorter',
      'ok',
      'more',
    ])
  })
})

test('what a reset takes back is gone for the tab, for other clients and for the model', async () => {
  const seen = []
  const app = new App(
    aiSdkAgent(async function* ({ messages }) {
      seen.push(messages)
      yield* [{ type: 'start-step' }, ...words('0', 'Kept'), { type: 'finish-step' }, { type: 'start-step' }]
      yield* [...words('1', 'Wrong'), { type: 'data-status', id: 's', data: 'wrong' }]
      yield { type: 'tool-input-available', toolCallId: 'c', toolName: 'wrong', input: {} }
      if (seen.length === 1)
        await expectLines(chat, 'user: go', 'assistant: Kept|Wrong|[data-status]|[tool-wrong input-available]')
      yield* [{ type: 'reset-step' }, ...words('1', 'Right'), { type: 'finish-step' }]
    }),
  )
  const chat = app.tab()
  await chat.sendMessage({ text: 'go' })
  await expectLines(chat, 'user: go', 'assistant: Kept|Right')
  expect((await app.journal.host.read('chat')).items.map(({ text }) => text)).toEqual(['go', 'Kept', 'Right'])
  await chat.sendMessage({ text: 'more' })
  expect(seen[1].flatMap(({ content }) => content).map(({ text }) => text)).toEqual(['go', 'Kept', 'Right', 'more'])
})

test.each([
  ['base64', PNG],
  ['bytes', Buffer.from(PNG, 'base64')],
])(
  "a tool's `file` of %s and a user's image go to the model in every turn, with no deprecation warning",
  async (_, data) => {
    const warnings = []
    globalThis.AI_SDK_LOG_WARNINGS = (logged) => warnings.push(...logged.warnings)
    onTestFinished(() => void (globalThis.AI_SDK_LOG_WARNINGS = false))
    const toModelOutput = () => ({
      type: 'content',
      value: [{ type: 'file', mediaType: 'image', data: { type: 'data', data } }],
    })
    const tools = { shoot: anyTool({ execute: () => 1, toModelOutput }) }
    const { server, turn } = await start(
      ANTHROPIC,
      [
        [THOUGHT, call('shoot')],
        [THOUGHT, say('Seen')],
      ],
      { more: () => ({ tools }) },
    )
    await turn([imageBlock(png(2, 2))])
    await turn('more')
    const [, live, later] = server.requests
    expect(conversationOf(later).slice(0, 3)).toEqual(conversationOf(live))
    expect([sent(later).includes(PNG), sent(later).split('"type":"thinking"').length - 1]).toEqual([true, 2])
    expect(warnings.filter(({ type }) => type === 'deprecated')).toEqual([])
  },
)

test.each([
  ['a URL', (url) => ({ type: 'url', url: new URL(url) })],
  ['data', (url) => ({ type: 'data', data: url })],
])("a link that a client's output gives as %s of a `file` is never fetched", async (_, dataOf) => {
  const toModelOutput = ({ output }) => ({
    type: 'content',
    value: [{ type: 'file', mediaType: 'text/csv', data: dataOf(output) }],
  })
  const experimental_download = vi.fn(async (wanted) => wanted.map(() => null))
  const more = () => ({ tools: { pick: anyTool({ toModelOutput }) }, experimental_download })
  const { chat, server, turn } = await start(ANTHROPIC, [[call('pick')]], { more })
  await chat.send('go')
  await chat.host.answer(chat.id, (await chat.prompt()).id, { decision: 'result', output: `${server.url}/file.csv` })
  await chat.shows('text: ok')
  await chat.status('idle')
  await turn('more')
  expect(experimental_download.mock.calls.flat(2)).toEqual([])
  expect(sent(server.requests[2])).toMatch(/not opened|left out/)
})

test("a provider's stream that ends before its reply keeps the text, and the turn is an error", async () => {
  const chunks = [...words('0', 'half'), { ...FINISH, finishReason: { unified: 'interrupted' } }]
  const model = new MockLanguageModelV4({ doStream: { stream: simulateReadableStream({ chunks }) } })
  const { chat, turn } = await chatOf(aiSdkAgent(({ messages }) => streamText({ model, messages })))
  await turn('go')
  expect(await chat.outline()).toEqual(['user: go', 'text: half', 'notice: error'])
})
