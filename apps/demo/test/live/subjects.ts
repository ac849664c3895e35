import { claudeAgent } from '@inkfirst/adapter-claude'
import { codexAgent } from '@inkfirst/adapter-codex'
import { anthropic, claudeEnv, codexEnv, gemini, openai } from '@inkfirst/lab'
import { agentWith, PROVIDERS, TOOLS } from '../../../../packages/adapter-ai-sdk/test/providers.ts'

export const VENDORS = {
  ANTHROPIC_API_KEY: {
    dialect: anthropic,
    origin: 'https://api.anthropic.com',
    header: (key) => ({ 'x-api-key': key }),
  },
  OPENAI_API_KEY: {
    dialect: openai,
    origin: 'https://api.openai.com',
    header: (key) => ({ authorization: `Bearer ${key}` }),
  },
  GEMINI_API_KEY: {
    dialect: gemini,
    origin: 'https://generativelanguage.googleapis.com',
    header: (key) => ({ 'x-goog-api-key': key }),
  },
}

function aiSdk(name: string) {
  const { connect, providerOptions } = PROVIDERS.find((provider) => provider.name === name)
  return ({ url }) => ({
    agent: agentWith(() => ({ model: connect(url), providerOptions, tools: TOOLS })),
    call: { tool: 'run', input: {} },
    askedCall: { tool: 'pay', input: {} },
  })
}

/** Each adapter on a relay, with the variable that holds its vendor's key. The programs ask before they run a command. */
export const SUBJECTS = [
  { name: 'the AI SDK on Anthropic', key: 'ANTHROPIC_API_KEY', on: aiSdk('Anthropic') },
  { name: 'the AI SDK on OpenAI', key: 'OPENAI_API_KEY', on: aiSdk('OpenAI without storage') },
  { name: 'the AI SDK on Gemini', key: 'GEMINI_API_KEY', on: aiSdk('Gemini') },
  {
    name: 'Claude Code',
    key: 'ANTHROPIC_API_KEY',
    on: (relay, home) => ({
      agent: claudeAgent({ env: claudeEnv(home, relay), permissionMode: 'default' }),
      call: { tool: 'Bash', input: { command: 'echo hi' } },
      askedCall: { tool: 'Bash', input: { command: 'touch made' } },
    }),
  },
  {
    name: 'Codex',
    key: 'OPENAI_API_KEY',
    on: (relay, home) => ({
      agent: codexAgent({
        env: codexEnv(home, relay, { providerName: 'OpenAI' }),
        permissionMode: 'untrusted read-only',
      }),
      askedCall: { tool: 'exec_command', input: { cmd: 'touch made' } },
    }),
  },
]
