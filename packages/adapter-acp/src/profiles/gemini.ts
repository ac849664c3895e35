import type { SessionUpdate } from '@agentclientprotocol/sdk'
import { textOf } from '@inkfirst/core'
import { inputOf } from '../translator/call.ts'
import { contentIn, wordsOf } from '../translator/content.ts'
import { eraseGeminiSessions } from './gemini-files.ts'
import type { Profile } from './profile.ts'

const SHELL = 'run_shell_command'

export const gemini: Profile = {
  label: 'Gemini CLI',
  pattern: /^gemini(-cli)?$/,
  install: 'Install it with `npm install -g @google/gemini-cli`.',
  signIn: 'Run `gemini` in a terminal to sign in, or set GEMINI_API_KEY.',
  changes: ['model', 'permissionMode'],
  erase: eraseGeminiSessions,

  // It sends no input. A call's id starts with its tool's name, and a command's title is the whole command.
  describe(call) {
    const name = call.name ?? /^(.+?)__/.exec(call.id)?.[1]
    return { name, input: name === SHELL && call.title ? { command: call.title } : inputOf(call) }
  },

  retry(update) {
    const text = chunkText(update, 'agent_thought_chunk')
    if (text && update._meta?.retry === true) return { text: 'The reply broke off. Trying again.', startsOver: true }
    return /^\[Retry \d+\/\d+\] /.test(text) ? { text, startsOver: false } : undefined
  },

  announcedMode: (update) => /^\[MODE_UPDATE\] (\w+)$/.exec(chunkText(update, 'agent_message_chunk'))?.[1],

  shell({ options }, { name, title, content }, cwd) {
    if (name !== SHELL) return undefined
    const isHere = textOf(contentIn(content)).startsWith(`[current working directory ${cwd}]`)
    // A request to widen the sandbox looks like any other, but has no standing permission among its options.
    const isPlain = options.some(({ kind }) => kind === 'allow_always')
    return { command: title, folder: isHere && isPlain ? cwd : undefined }
  },

  planFile: ({ name, title }) =>
    name === 'exit_plan_mode' ? /^Requesting plan approval for: (.+)$/.exec(title)?.[1] : undefined,
}

function chunkText(update: SessionUpdate, kind: 'agent_message_chunk' | 'agent_thought_chunk'): string {
  return update.sessionUpdate === kind ? wordsOf(update.content) : ''
}
