import { mkdir, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { maybeJson } from '@inkfirst/adapter-kit'
import { entriesOf } from '@inkfirst/adapter-kit/files'
import type { Checklist, HistoryMessage } from '@inkfirst/core'
import { STATUSES, Task, TodoList } from '../todo-list.ts'
import { configFolder, type Env } from './stored-sessions.ts'

// Claude Code keeps a session's tasks in files, and not in its transcript. The chat's checklist says which tasks there
// are, and the files or the history say by which ids the model knows them.

/** The chat's tasks in a session that is resumed. */
export async function readTasks(env: Env, sessionId: string, checklist: Checklist): Promise<Task[]> {
  const stored: Task[] = []
  for (const path of await entriesOf([folderOf(env, env.CLAUDE_CODE_TASK_LIST_ID || sessionId)])) {
    const task = Task.safeParse(maybeJson(await readFile(path, 'utf8').catch(() => ''))).data
    if (task) stored.push(task)
  }
  return asTasks(
    checklist,
    stored.sort((a, b) => Number(a.id) - Number(b.id)),
  )
}

/** Gives the chat's tasks to a new session, so that the model can go on ticking them off. */
export async function writeTasks(
  env: Env,
  sessionId: string,
  checklist: Checklist,
  history: HistoryMessage[],
): Promise<Task[]> {
  const tasks = asTasks(checklist, tasksIn(history))
  const folder = folderOf(env, sessionId)
  if (tasks.length > 0) await mkdir(folder, { recursive: true, mode: 0o700 })
  for (const task of tasks)
    await writeFile(join(folder, `${task.id}.json`), JSON.stringify({ ...task, blocks: [], blockedBy: [] }))
  return tasks
}

function folderOf(env: Env, list: string): string {
  return join(configFolder(env), 'tasks', list)
}

function tasksIn(history: HistoryMessage[]): Task[] {
  const list = new TodoList()
  for (const { content } of history) {
    for (const block of content) {
      if (block.type === 'tool_use')
        list.follow({ type: 'tool_call', key: block.id, name: block.name, input: block.input })
      if (block.type === 'tool_result')
        list.follow({ type: 'tool_result', key: block.tool_use_id, content: block.content, isError: block.is_error })
    }
  }
  return list.tasks
}

/** An entry that no known task matches, such as another agent's or one from before a compaction, gets a free id. */
function asTasks(checklist: Checklist, known: Task[]): Task[] {
  const unmatched = new Set(known)
  const taken = new Set(known.map(({ id }) => id))
  let next = 1
  return checklist.map(({ text: subject, status: shown }) => {
    const status = Task.shape.status.parse(Object.entries(STATUSES).find(([, name]) => name === shown)?.[0])
    const match = [...unmatched].find((task) => task.subject === subject)
    if (match && unmatched.delete(match)) return { ...match, status }
    while (taken.has(`${next}`)) next++
    return { id: `${next++}`, subject, description: '', status }
  })
}
