import { createAnthropic } from '@ai-sdk/anthropic'
import { createGoogleGenerativeAI } from '@ai-sdk/google'
import { createOpenAI } from '@ai-sdk/openai'
import { createOpenAICompatible } from '@ai-sdk/openai-compatible'
import { aiSdkAgent } from '@inkfirst/adapter-ai-sdk'
import { anthropic, chatCompletions, gemini, inOrder, openai, startModel } from '@inkfirst/lab'
import { stepCountIs, streamText } from 'ai'
import { anyTool, KEY } from './setup.ts'

globalThis.AI_SDK_LOG_WARNINGS = false

const at = (url, version = 'v1') => ({ baseURL: `${url}/${version}`, apiKey: KEY })
const SEARCH = { webSearch: 'rain' }

/** The real providers. `extras` are the steps that only their API has, and `kept` is what they need back of a reply. */
export const ANTHROPIC = {
  name: 'Anthropic',
  dialect: anthropic,
  connect: (url) => createAnthropic(at(url))('claude-sonnet-5-5'),
  extras: [{ redactedThinking: 'secret' }, { thinking: [] }, SEARCH],
  tools: { web_search: createAnthropic().tools.webSearch_20250305() },
  providerOptions: { anthropic: { contextManagement: { edits: [{ type: 'compact_20260112' }] } } },
  kept: ['"redacted_thinking"', '"thinking":""', '"thinking":"hm"', '"web_search_tool_result"'],
}
export const OPENAI = {
  name: 'OpenAI',
  dialect: openai,
  connect: (url) => createOpenAI(at(url))('gpt-5.5'),
  extras: [{ thinking: [] }, SEARCH],
  tools: { web_search: createOpenAI().tools.webSearch() },
  kept: ['"id":"rs_', '"id":"ws_', '"id":"msg_'],
}
export const CHAT = {
  name: 'chat completions',
  dialect: chatCompletions(),
  connect: (url) => createOpenAICompatible({ name: 'any', ...at(url) })('any'),
  kept: ['"reasoning_content":"hm"'],
}
export const PROVIDERS = [
  ANTHROPIC,
  OPENAI,
  {
    ...OPENAI,
    name: 'OpenAI without storage',
    extras: [{ thinking: [] }],
    providerOptions: { openai: { store: false } },
    kept: ['"encrypted_content"', '"phase":"commentary"', '"phase":"final_answer"'],
  },
  {
    name: 'Gemini',
    dialect: gemini,
    connect: (url) => createGoogleGenerativeAI(at(url, 'v1beta'))('gemini-3-pro-preview'),
    extras: [SEARCH],
    kept: ['"thoughtSignature"', '"thought":true'],
  },
  CHAT,
]

export const TOOLS = {
  run: anyTool({ execute: () => ({ done: true }) }),
  pay: anyTool({ needsApproval: true, execute: () => 'paid' }),
}

/** A strict server for a provider, and the settings of a `streamText` call to it. */
export async function serve(provider, replies = [], options = {}) {
  const server = await startModel(provider.dialect, Array.isArray(replies) ? inOrder(...replies) : replies, options)
  const { providerOptions, tools } = provider
  return { server, settings: { model: provider.connect(server.url), providerOptions, tools: { ...TOOLS, ...tools } } }
}

/** Most tests go without `watch`, as most apps do. AI SDK 7 shows a `stopWhen` only with it. */
export const watchedIfItStops = (settings, watch) => (settings?.stopWhen ? watch(settings) : settings)

/** An agent that is told nothing of its model. `settingsOf` is asked at each call. */
export function agentWith(settingsOf, options = {}) {
  const fixed = { stopWhen: stepCountIs(5), maxRetries: 0, onError() {} }
  return aiSdkAgent(
    ({ messages, abortSignal, options, watch }) =>
      streamText({
        messages,
        abortSignal,
        system: options.systemPrompt,
        ...fixed,
        ...watchedIfItStops(settingsOf(), watch),
      }),
    options,
  )
}
