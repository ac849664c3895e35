import { createAnthropic } from '@ai-sdk/anthropic'
import { createGoogleGenerativeAI } from '@ai-sdk/google'
import { createOpenAI } from '@ai-sdk/openai'
import { createOpenAICompatible } from '@ai-sdk/openai-compatible'
import { anthropic, chatCompletions, gemini, inOrder, openai, startModel, type Step } from '@inkfirst/lab'
import { generateText, jsonSchema, stepCountIs, streamText, tool } from 'ai'
import { describe, expect, test } from 'vitest'
import { post } from './rule-table.ts'

const at = (url: string, version = 'v1') => ({ baseURL: `${url}/${version}`, apiKey: 'dummy' })
const tools = { run: tool({ inputSchema: jsonSchema({ type: 'object', properties: {} }), execute: () => 'done' }) }
const SEARCH: Step = { webSearch: 'rain' }

const PROVIDERS = [
  {
    name: 'Anthropic',
    dialect: anthropic,
    connect: (url) => createAnthropic(at(url))('claude-sonnet-5-5'),
    extras: [{ compaction: 'Earlier' }, { redactedThinking: 'secret' }, { thinking: [] }, SEARCH],
    ownTools: { web_search: createAnthropic().tools.webSearch_20250305() },
    providerOptions: { anthropic: { contextManagement: { edits: [{ type: 'compact_20260112' }] } } },
    kept: ['"compaction"', '"redacted_thinking"', '"thinking":""', '"web_search_tool_result"'],
  },
  {
    name: 'OpenAI, storing',
    dialect: openai,
    connect: (url) => createOpenAI(at(url))('gpt-5.5'),
    extras: [{ thinking: [] }, SEARCH],
    ownTools: { web_search: createOpenAI().tools.webSearch() },
    kept: ['"item_reference"'],
  },
  {
    name: 'OpenAI, not storing',
    dialect: openai,
    connect: (url) => createOpenAI(at(url))('gpt-5.5'),
    providerOptions: { openai: { store: false } },
    kept: ['"encrypted_content"', '"phase":"commentary"', '"phase":"final_answer"'],
  },
  {
    name: 'Gemini',
    dialect: gemini,
    connect: (url) => createGoogleGenerativeAI(at(url, 'v1beta'))('gemini-3-pro-preview'),
    extras: [SEARCH],
    kept: ['"thoughtSignature"'],
  },
  {
    name: 'chat completions',
    dialect: chatCompletions({ needsReasoning: true }),
    connect: (url) => createOpenAICompatible({ name: 'any', ...at(url) })('any'),
    kept: ['"reasoning_content":"hm"'],
  },
]

describe.each(PROVIDERS)('$name', ({ dialect, connect, extras = [], ownTools, providerOptions, kept }) => {
  test.each([
    ['streamText', streamText],
    ['generateText', generateText],
  ])('takes back through %s all that it gave', async (_name, run) => {
    const first = [...extras, { thinking: ['h', 'm'] }, { text: ['Looking'] }, { tool: 'run', input: {} }]
    const server = await startModel(dialect, inOrder(first, [{ text: ['All ', 'done'] }]), { window: 5000 })
    const settings = {
      model: connect(server.url),
      tools: { ...tools, ...ownTools },
      providerOptions,
      stopWhen: stepCountIs(2),
    }
    const messages = [{ role: 'user', content: 'go' }]

    const result = await run({ ...settings, messages })
    expect(await result.text).toBe('All done')
    expect((await result.usage).inputTokens).toBe(dialect.tokens(server.requests[1].body))

    const next = await run({ ...settings, messages: [...messages, ...(await result.response).messages, ...messages] })
    expect(await next.text).toBe('ok')
    const { body, said } = server.requests[2]
    for (const field of kept) expect(JSON.stringify(body)).toContain(field)
    expect(said.filter(({ role }) => role === 'result')).toEqual([
      { role: 'result', text: expect.stringContaining('done') },
    ])
  })

  test("refuses in the shape that the vendor's client reads, and keeps the script's reply", async () => {
    const server = await startModel(dialect, inOrder([{ text: ['kept'] }]), { window: 50, expectRefusals: true })
    const model = connect(server.url)
    const error = await generateText({ model, prompt: 'a'.repeat(400) }).catch((error) => error)
    expect(server.refusals).toMatchObject([
      { rule: 'context-window', status: error.statusCode, message: error.message },
    ])
    expect((await generateText({ model, prompt: 'a' })).text).toBe('kept')
  })
})

test.each([0, 3])("a model's refusal to answer ends its reply as filtered (%i)", async (index) => {
  const { dialect, connect } = PROVIDERS[index]
  const server = await startModel(dialect, inOrder([{ refusal: 'No' }]))
  expect(await streamText({ model: connect(server.url), prompt: 'a' }).finishReason).toBe('content-filter')
})

test('OpenAI reports a streamed input that is too long inside the stream', async () => {
  const server = await startModel(openai, undefined, { window: 1, expectRefusals: true })
  const response = await post(`${server.url}/v1/responses`, { model: 'gpt-5.5', input: 'too long', stream: true })
  expect(response.status).toBe(200)
  expect(await response.text()).toMatch(/event: response.failed\n.*context_length_exceeded/)
})

test.fails('a refusal that a test did not expect fails it at its end', async () => {
  const server = await startModel(anthropic)
  await post(`${server.url}/v1/messages`, { messages: [] })
  // This holds whatever the server did, so that only the check at the end can fail the test.
  expect(server.expectRefusals).toBeUndefined()
})
