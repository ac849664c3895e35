import { randomUUID } from 'node:crypto'
import { mkdirSync, writeFileSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { Dialect, ModelServer } from './model-server.ts'
import { clearedEnv } from './scratch.ts'
import type { ModelRequest } from './script.ts'

interface Part {
  type: string
  text?: string
}

interface InputItem {
  type: string
  role?: string
  name?: string
  content?: Part[]
  summary?: Part[]
  output?: string | Part[]
}

const FREEFORM_TOOLS = new Set(['apply_patch', 'exec'])

const wordsOf = ({ type, text }: Part): string => text ?? `[${type.replace('input_', '')}]`

function saidIn({ type, role, name, content, summary, output = '' }: InputItem): ModelRequest['said'] {
  if (type.endsWith('_call')) return [{ role: 'call', text: name ?? type }]
  if (type.endsWith('_output'))
    return [{ role: 'result', text: typeof output === 'string' ? output : output.map(wordsOf).join('\n') }]
  return (summary ?? content ?? []).map(wordsOf).map((text) => {
    if (summary || role === 'assistant') return { role: 'assistant', text }
    return { role: role === 'user' && !/^(<[\w/]|# AGENTS\.md)/.test(text) ? 'user' : 'system', text }
  })
}

/** A tool in a namespace is written `namespace.name`. A freeform one is given `input.input`. */
function callOf(tool: string, input: Record<string, unknown>): object {
  const [name, namespace] = tool.split('.').reverse()
  const call = { name, namespace, call_id: `call_${randomUUID()}` }
  return FREEFORM_TOOLS.has(tool)
    ? { type: 'custom_tool_call', ...call, input: input.input }
    : { type: 'function_call', ...call, arguments: JSON.stringify(input) }
}

/** OpenAI's Responses API. */
export const openai: Dialect = {
  path: '/v1/responses',

  read: (body) => (body.input as InputItem[]).flatMap(saidIn),

  reply(send) {
    const id = `resp_${randomUUID()}`
    send('response.created', { response: { id } })
    return {
      block(step, isFinished) {
        let item: object
        if ('text' in step) {
          item = { type: 'message', id: `msg_${randomUUID()}`, role: 'assistant', content: [] }
          send('response.output_item.added', { item })
          for (const delta of step.text) send('response.output_text.delta', { delta })
          item = { ...item, content: [{ type: 'output_text', text: step.text.join('') }] }
        } else if ('thinking' in step) {
          item = { type: 'reasoning', id: `rs_${randomUUID()}`, summary: [] }
          send('response.output_item.added', { item })
          for (const delta of step.thinking) send('response.reasoning_summary_text.delta', { delta, summary_index: 0 })
          item = { ...item, summary: [{ type: 'summary_text', text: step.thinking.join('') }] }
        } else item = callOf(step.tool, step.input)
        if (isFinished) send('response.output_item.done', { item })
      },
      end() {
        const usage = { input_tokens: 14, input_tokens_details: { cached_tokens: 4 }, output_tokens: 7 }
        send('response.completed', { response: { id, usage: { ...usage, total_tokens: 21 } } })
      },
    }
  },
}

const CODEX_BIN = fileURLToPath(new URL('../../../packages/adapter-codex/node_modules/.bin', import.meta.url))

/**
 * A whole environment in which the project's own Codex talks to the scripted model and to nothing else.
 * `settings` are more lines for its config.toml, with dotted keys.
 */
export function codexEnv(home: string, model: Pick<ModelServer, 'url'>, settings = ''): Record<string, string> {
  const codexHome = join(home, 'codex')
  mkdirSync(codexHome, { recursive: true })
  writeFileSync(join(codexHome, 'config.toml'), `${offlineConfig(model.url)}${settings}\n`)
  const env = clearedEnv(home)
  const PATH = [CODEX_BIN, dirname(process.execPath), env.PATH].join(delimiter)
  return { ...env, PATH, CODEX_HOME: codexHome, SCRIPTED_KEY: 'dummy' }
}

const offlineConfig = (url: string): string => `
model = "gpt-5.5" # It gets exec_command and apply_patch, where other models get code mode.
model_provider = "scripted"
model_providers.scripted.name = "scripted"
model_providers.scripted.base_url = "${url}/v1"
model_providers.scripted.env_key = "SCRIPTED_KEY"
model_providers.scripted.wire_api = "responses"
model_providers.scripted.request_max_retries = 0
model_providers.scripted.stream_max_retries = 1
check_for_update_on_startup = false
web_search = "disabled"
cli_auth_credentials_store = "file"
mcp_oauth_credentials_store = "file"
allow_login_shell = false
analytics.enabled = false
feedback.enabled = false
otel.exporter = "none"
otel.trace_exporter = "none"
otel.metrics_exporter = "none"
features.plugins = false
features.remote_plugin = false
features.apps = false
features.tool_suggest = false
features.api_key_model_discovery = false
features.daemon_auto_start = false
features.daemon_updates = false
features.shell_snapshot = false
features.unbounded_connection_retries = false
`
