import { execFile } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { claudeAgent } from '@inkfirst/adapter-claude'
import { codexAgent } from '@inkfirst/adapter-codex'
import { anthropic, claudeEnv, codexEnv, openai } from '@inkfirst/lab'

const sdk = createRequire(import.meta.url).resolve('@anthropic-ai/claude-agent-sdk')
const CLAUDE = createRequire(sdk).resolve(
  `@anthropic-ai/claude-agent-sdk-${process.platform}-${process.arch}/claude${process.platform === 'win32' ? '.exe' : ''}`,
)

function run(program: string, env, args: string[]) {
  const running = promisify(execFile)(program, args, { env, cwd: env.HOME })
  running.child.stdin!.end()
  return running
}

const jsonlUnder = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' }).flatMap((name) =>
    name.endsWith('.jsonl') ? join(folder, name) : [],
  )

export const claude = {
  name: 'claude',
  dialect: anthropic,
  env: claudeEnv,
  agent: (env) => claudeAgent({ env }),
  asksFirst: { permissionMode: 'default' },
  shell: (command: string) => ({ tool: 'Bash', input: { command } }),
  /** As a person would run it, without Inkfirst. */
  run: (env, prompt: string, ...args: string[]) => run(CLAUDE, env, ['--print', prompt, ...args]),
  transcripts: (env) => jsonlUnder(join(env.CLAUDE_CONFIG_DIR, 'projects')),
}

export const codex = {
  name: 'codex',
  dialect: openai,
  env: codexEnv,
  agent: (env) => codexAgent({ env }),
  asksFirst: { permissionMode: 'untrusted danger-full-access' },
  shell: (cmd: string) => ({ tool: 'exec_command', input: { cmd, yield_time_ms: 30_000 } }),
  run: (env, prompt: string) => run('codex', env, ['exec', '--skip-git-repo-check', prompt]),
  transcripts: (env) => jsonlUnder(join(env.CODEX_HOME, 'sessions')),
}

export const PROVIDERS = [claude, codex]
