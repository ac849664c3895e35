import { type Fields, InkfirstError } from '@inkfirst/core'

/**
 * Settings as in Codex's config.toml, which go before the user's. A key at the top may be dotted. These are the common
 * ones, and Codex checks all of them as a thread starts.
 */
export interface CodexConfig {
  model_provider?: string
  model_providers?: Record<string, Fields>
  model_context_window?: number
  model_auto_compact_token_limit?: number
  model_reasoning_summary?: 'auto' | 'concise' | 'detailed' | 'none'
  model_verbosity?: 'low' | 'medium' | 'high'
  service_tier?: string
  developer_instructions?: string
  compact_prompt?: string
  web_search?: 'disabled' | 'cached' | 'indexed' | 'live'
  mcp_servers?: Record<string, Fields>
  sandbox_workspace_write?: {
    writable_roots?: string[]
    network_access?: boolean
    exclude_tmpdir_env_var?: boolean
    exclude_slash_tmp?: boolean
  }
  shell_environment_policy?: Fields
  tools?: Fields
  features?: Record<string, boolean | Fields>
  [key: string]: unknown
}

/** By the reason, the keys that an app may not set. A star stands for any name. */
const REFUSED: Record<string, string[]> = {
  'Use the option `model`.': ['model'],
  'Use the option `effort`.': ['model_reasoning_effort', 'plan_mode_reasoning_effort'],
  'Use the option `permissionMode`.': ['approval_policy', 'sandbox_mode', 'default_permissions'],
  'A model would answer approvals, and the journal would not show it.': [
    'approvals_reviewer',
    'apps.*.approvals_reviewer',
  ],
  "A folder's own hooks, rules or servers would run without leave.": ['bypass_hook_trust', 'projects'],
  "Codex runs only hooks that the user has trusted. Put them in the user's settings.": ['hooks'],
  'A steering message would drop the reply that is being written.': ['features.instant_interrupt'],
  "Deleting a chat would miss its copy. Set CODEX_HOME in the option `env` to move Codex's files.": [
    'sqlite_home',
    'log_dir',
    'rollout_trace',
    'experimental_thread_store',
    'experimental_thread_store_endpoint',
  ],
  'It holds for the whole program, not for one thread. Put it in the config.toml of CODEX_HOME.': [
    'profile',
    'profiles',
    'model_catalog_json',
    'cli_auth_credentials_store',
    'forced_login_method',
    'forced_chatgpt_workspace_id',
    'chatgpt_base_url',
    'analytics',
    'feedback',
    'otel',
  ],
}

/** Gives the settings with their dotted keys as tables, and throws if any is refused. */
export function parseConfig(config: unknown = {}): Fields {
  if (!isTable(config)) {
    const advice = 'It must be a plain object, or a function that returns one at once.'
    throw new InkfirstError('invalid_input', `Codex's option \`config\` is not valid. ${advice}`)
  }
  const tables = Object.entries(config).map(([key, value]) =>
    key.split('.').reduceRight((inner, name) => ({ [name]: inner }), value),
  )
  const parsed = merged(...(tables as Fields[]))
  for (const [reason, keys] of Object.entries(REFUSED)) {
    const key = keys.find((path) => isSet(parsed, path.split('.')))
    if (key) throw new InkfirstError('invalid_input', `Codex's \`config\` can't set "${key}". ${reason}`)
  }
  return parsed
}

/** Merges tables at every depth, and the later value wins. Codex would take overlapping keys in no fixed order. */
export function merged(...tables: Fields[]): Fields {
  const result = new Map<string, unknown>()
  for (const [key, value] of tables.flatMap((table) => Object.entries(table))) {
    const earlier = result.get(key)
    if (value !== undefined) result.set(key, isTable(value) ? merged(isTable(earlier) ? earlier : {}, value) : value)
  }
  return Object.fromEntries(result)
}

function isSet(value: unknown, [name, ...rest]: string[]): boolean {
  if (name === undefined) return value !== undefined
  return isTable(value) && (name === '*' ? Object.values(value) : [value[name]]).some((inner) => isSet(inner, rest))
}

function isTable(value: unknown): value is Fields {
  return Object.prototype.toString.call(value) === '[object Object]'
}
