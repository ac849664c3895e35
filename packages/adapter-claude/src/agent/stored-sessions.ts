import { createReadStream, existsSync } from 'node:fs'
import { mkdir, readFile, realpath, stat, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { basename, dirname, join, resolve } from 'node:path'
import { maybeJson } from '@inkfirst/adapter-kit'
import { entriesOf, eraseAll, homeIn, readJsonLines } from '@inkfirst/adapter-kit/files'
import { isHostSession } from '../session-id.ts'

// What Claude Code keeps on disk for a session.

export type Env = Record<string, string | undefined>

/** The variables that say where those files are. */
export const HOME_VARIABLES = ['CLAUDE_CONFIG_DIR', 'HOME', 'USERPROFILE', 'CLAUDE_CODE_TMPDIR', 'TMPDIR', 'TEMP']

/** Claude Code cuts the name of a project's folder here. */
const LONGEST_NAME = 200
/** An older version held a history in the temporary folder for the few seconds that the program took to start. */
const ABANDONED_MS = 10 * 60_000

export function configFolder(env: Env): string {
  return resolve(env.CLAUDE_CONFIG_DIR || join(homeIn(env), '.claude'))
}

async function projectFolder(env: Env, cwd: string): Promise<string> {
  const project = (await realpath(cwd)).replace(/[^a-zA-Z\d]/g, '-').slice(0, LONGEST_NAME)
  return join(configFolder(env), 'projects', project)
}

/** A transcript is in another project's folder if the path is very long, or the session has entered a worktree. */
export async function findTranscript(env: Env, cwd: string, sessionId: string): Promise<string | undefined> {
  const usual = await projectFolder(env, cwd)
  const fileIn = (folder: string): string => join(folder, `${sessionId}.jsonl`)
  return existsSync(fileIn(usual)) ? fileIn(usual) : (await entriesOf([dirname(usual)])).map(fileIn).find(existsSync)
}

/** Writes a history as a new session's own transcript, so that there is no other copy. Returns its path. */
export async function writeTranscript(env: Env, cwd: string, sessionId: string, lines: object[]): Promise<string> {
  const folder = await projectFolder(env, cwd)
  const file = join(folder, `${sessionId}.jsonl`)
  await mkdir(folder, { recursive: true, mode: 0o700 })
  const texts = lines.map((line) => `${JSON.stringify({ ...line, sessionId })}\n`)
  await writeFile(file, texts, { mode: 0o600, flag: 'wx' })
  return file
}

/**
 * Erases all that is named for these sessions: transcripts, subagents, tool output, file history, tasks and logs. The
 * SDK's own delete takes only the first three, looks only in this process's home, and may not be installed.
 */
export async function forgetSessions(env: Env, sessions: string[]): Promise<void> {
  const ids = sessions.filter(isHostSession)
  if (ids.length === 0) return
  const config = configFolder(env)
  const parents = [config, join(config, 'projects'), ...temporaryFolders(env)]
  const entries = await entriesOf(await entriesOf(parents))
  const named = entries.filter((path) => ids.some((id) => basename(path).includes(id)))
  const transcripts = named.filter((path) => path.endsWith('.jsonl'))
  // Only a transcript names its plans, so they go first.
  await eraseAll([...(await plansOf(config, transcripts)), ...(await processRecordsOf(config, ids))])
  await eraseAll(named)
}

/** Erases the histories that a crash of an older version left in the temporary folder. */
export async function eraseAbandonedHistories(): Promise<void> {
  for (const path of await entriesOf([tmpdir()])) {
    const stats = /^inkfirst-history-\w{6}$/.test(basename(path)) && (await stat(path).catch(() => undefined))
    const isOurs = stats && stats.uid === (process.getuid?.() ?? stats.uid)
    if (isOurs && Date.now() - stats.mtimeMs > ABANDONED_MS) await eraseAll([path])
  }
}

/** The output of background commands is kept here, by project and session. */
function temporaryFolders(env: Env): string[] {
  const name = process.platform === 'win32' ? 'claude' : `claude-${process.getuid?.()}`
  const base = env.CLAUDE_CODE_TMPDIR || env.TMPDIR || env.TEMP || '/tmp'
  // On macOS the program ignores TMPDIR.
  return (process.platform === 'darwin' ? [base, '/tmp'] : [base]).map((folder) => join(folder, name))
}

/** A plan's file is named for a few random words, the `slug` of the session's lines. */
async function plansOf(config: string, transcripts: string[]): Promise<string[]> {
  const slugs = new Set<unknown>()
  for (const transcript of transcripts) {
    for await (const lines of readJsonLines<{ slug?: unknown }>(createReadStream(transcript), () => false)) {
      for (const { slug } of lines.flatMap(({ records }) => records)) slugs.add(slug)
    }
  }
  const plans = await entriesOf([join(config, 'plans')])
  return plans.filter((path) => slugs.has(basename(path).replace(/(-agent-[\w-]+)?(\.\w+)+$/, '')))
}

/** A program that was killed leaves its record, which holds the session's title. */
async function processRecordsOf(config: string, ids: string[]): Promise<string[]> {
  const records: string[] = []
  for (const path of (await entriesOf([join(config, 'sessions')])).filter((name) => name.endsWith('.json'))) {
    const record = maybeJson(await readFile(path, 'utf8').catch(() => '')) as { sessionId?: string } | undefined
    if (ids.includes(record?.sessionId ?? '')) records.push(path)
  }
  return records
}
