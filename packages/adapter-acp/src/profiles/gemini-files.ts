import { readFile } from 'node:fs/promises'
import { basename, join, parse } from 'node:path'
import { entriesOf, eraseAll, homeIn } from '@inkfirst/adapter-kit/files'
import type { Launch } from './profile.ts'

const SESSION_ID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/

/**
 * Erases the files that `gemini --delete-session` would. That command is not used, since it reads an id that it can't find
 * as a number, and deletes the session which has that place in its list.
 */
export async function eraseGeminiSessions(sessions: string[], { env }: Launch): Promise<void> {
  const projects = await entriesOf([join(env.GEMINI_CLI_HOME || homeIn(env), '.gemini', 'tmp')])
  for (const project of projects)
    for (const id of sessions.filter((session) => SESSION_ID.test(session))) await eraseAll(await filesOf(project, id))
}

async function filesOf(project: string, id: string): Promise<string[]> {
  const chats = join(project, 'chats')
  const subagents = (await entriesOf([join(chats, id)])).map((path) => parse(path).name)
  const leftovers = [id, ...subagents.filter((name) => SESSION_ID.test(name))].flatMap((each) => [
    join(project, each),
    join(project, 'logs', `session-${each}.jsonl`),
    join(project, 'tool-outputs', `session-${each}`),
  ])
  const transcripts: string[] = []
  // A transcript's name has only the start of the id, and its first line has the whole.
  for (const path of await entriesOf([chats])) {
    if (!basename(path).endsWith(`-${id.slice(0, 8)}.jsonl`)) continue
    if ((await readFile(path, 'utf8')).split('\n', 1)[0]!.includes(id)) transcripts.push(path)
  }
  return [...leftovers, join(chats, id), ...transcripts]
}
