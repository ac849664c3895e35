import { resolve } from 'node:path'
import { maybe, maybeText, waitAtMost } from '@inkfirst/adapter-kit'
import { homeIn } from '@inkfirst/adapter-kit/files'
import { startProgram } from '@inkfirst/adapter-kit/program'
import { hasCode, InkfirstError, refusalOf } from '@inkfirst/core'
import { z } from 'zod'
import { checklistOf } from '../translator/checklist.ts'
import { openCodeChanges } from './opencode-edits.ts'
import { safeEnvironment } from './opencode-settings.ts'
import type { Launch, Profile } from './profile.ts'

const ERASE_MS = 30_000

const Todos = z.array(z.object({ content: z.string(), status: z.string() }))
const Bash = z.object({ command: maybeText, workdir: maybeText, cwd: maybeText })
const Failure = maybe(z.object({ errorName: maybeText }))

export const opencode: Profile = {
  label: 'OpenCode',
  pattern: /^opencode$/i,
  install: 'Install it with `npm install -g opencode-ai`.',
  signIn: 'Run `opencode auth login` in a terminal.',
  hasEffortsByModel: true,
  asksWhileRunning: true,
  environment: safeEnvironment,
  erase,
  fileChanges: openCodeChanges,

  // `/review` runs as a subagent, whose approvals never arrive.
  commands: (listed) => [
    ...listed.filter(({ name }) => name !== '/review' && name !== '/compact'),
    { name: '/compact', description: 'Summarize the conversation to free its context' },
  ],

  refusal(words, data) {
    const name = Failure.parse(data)?.errorName
    if (name === 'ContextOverflowError') return { cause: 'tokens' }
    // It retries a busy or broken server by itself, so an API's error that it gives up on is about the request.
    return name === 'APIError' ? refusalOf(words, 400) : undefined
  },

  // A call's first title is its tool's name.
  describe: ({ name, title }) => ({ name: name ?? (/^[\w-]+$/.test(title) ? title : undefined) }),

  checklist({ name, input }) {
    const todos = name === 'todowrite' ? Todos.safeParse(input.todos).data : undefined
    return todos && checklistOf(todos.filter(({ status }) => status !== 'cancelled'))
  },

  shell({ toolCall }, { input }, cwd) {
    const { command, workdir, cwd: given } = Bash.parse(input)
    // It adds the chat's folder as `cwd` to a call that names none, but does not use one that the model made up.
    const folder = workdir ? resolve(cwd, workdir) : given && cwd
    return toolCall.kind === 'execute' && command ? { command, folder } : undefined
  },
}

/** Runs `opencode session delete`. A wrapper that takes no `acp` argument gives no way to. */
async function erase(sessions: string[], { command, args, env }: Launch): Promise<void> {
  if (!args.includes('acp')) return
  for (const id of sessions.filter((session) => /^ses_\w+$/.test(session))) {
    const words = [...args.slice(0, args.indexOf('acp')), 'session', 'delete', id]
    const program = startProgram(command, words, { cwd: homeIn(env), env })
    let isMissing = false
    program.child.once('error', (error) => (isMissing = hasCode(error, 'ENOENT'))).stdin.end()
    await waitAtMost(ERASE_MS, program.ended)
    program.kill()
    const how = await program.ended
    if (isMissing || program.child.exitCode === 0 || how.includes('Session not found')) continue
    throw new InkfirstError('agent_failed', `OpenCode could not delete its session ${id}. It ${how}`)
  }
}
