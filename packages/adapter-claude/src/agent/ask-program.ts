import { existsSync } from 'node:fs'
import { mkdir, mkdtemp, rm, symlink } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import type { Options, Query } from '@anthropic-ai/claude-agent-sdk'
import { homeIn } from '@inkfirst/adapter-kit/files'
import { InkfirstError } from '@inkfirst/core'
import { bare, Connection, loadSdk } from './connection.ts'

const ASK_MS = 10_000

/**
 * Starts the program only to ask it something. It never runs in the chat's folder, whose settings can name commands that
 * run at start-up even with hooks off, such as an `apiKeyHelper`. A stand-in has only the folder's commands and skills.
 */
export async function askProgram<T>(
  options: Options,
  cwd: string | undefined,
  ask: (query: Query) => Promise<T>,
): Promise<T> {
  const sdk = await loadSdk()
  const { additionalDirectories = [], projectConfigRoot = cwd, env = {} } = options
  const folders = cwd && projectConfigRoot ? [...upToRepository(resolve(projectConfigRoot), homeIn(env))] : []
  const root = await mkdtemp(join(tmpdir(), 'inkfirst-ask-'))
  try {
    const connection = new Connection(sdk, {
      ...bare(options),
      cwd: await standIn(root, [...additionalDirectories.map((path) => resolve(cwd ?? '', path)), ...folders]),
      env: { ...env, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' },
      plugins: options.plugins?.map((plugin) => ({ ...plugin, path: resolve(cwd ?? '', plugin.path) })),
      additionalDirectories: undefined,
      projectConfigRoot: undefined,
      // It may be one that only the folder defines.
      agent: undefined,
    })
    const deadline = setTimeout(() => void connection.end(), ASK_MS)
    const [answer] = await Promise.allSettled([ask(connection.query)])
    clearTimeout(deadline)
    const how = await connection.end()
    if (answer.status === 'rejected') throw new InkfirstError('agent_failed', how, { cause: answer.reason })
    return answer.value
  } finally {
    await rm(root, { recursive: true, force: true })
  }
}

/** The folders whose commands Claude Code offers in this one, outermost first. */
function upToRepository(folder: string, home: string): string[] {
  if (folder === resolve(home)) return []
  const isTop = dirname(folder) === folder || existsSync(join(folder, '.git'))
  return [...(isTop ? [] : upToRepository(dirname(folder), home)), folder]
}

/** Nests a folder of links for each of these, and returns the innermost. */
async function standIn(root: string, folders: string[]): Promise<string> {
  // Claude Code looks no higher than a repository.
  await mkdir(join(root, '.git'))
  let inner = root
  for (const folder of folders) {
    inner = join(inner, 'in')
    await mkdir(join(inner, '.claude'), { recursive: true })
    for (const name of ['commands', 'skills']) {
      const real = join(folder, '.claude', name)
      if (existsSync(real)) await symlink(real, join(inner, '.claude', name), 'junction')
    }
  }
  return inner
}
