import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { generatorAgent } from '@inkfirst/core'
import { clearedEnv, linesOf, scratch, TestChat } from '@inkfirst/lab'
import { acpAgent } from '../src/index.ts'

export const update = (sessionUpdate: string, fields: object) => ({ update: { sessionUpdate, ...fields } })
export const chunk = (text: string, more?: object) =>
  update('agent_message_chunk', { content: { type: 'text', text }, ...more })
export const greeting = (agentCapabilities: object, more?: object) => [
  { result: { protocolVersion: 1, agentCapabilities, ...more } },
]

const KINDS = ['allow_always', 'allow_once', 'reject_always', 'reject_once']

/** Asks for approval of a call. Each option's id is its kind. */
export const permission = (toolCall: object, kinds = KINDS) => ({
  ask: 'session/request_permission',
  params: {
    toolCall: { toolCallId: 'call', ...toolCall },
    options: kinds.map((kind) => ({ kind, optionId: kind, name: kind })),
  },
})

/** A chat with `scripted-agent.mjs`. It can be switched to `other`. */
export async function scriptedChat(script: object = {}, options: object = {}) {
  const home = scratch()
  const [file, log] = [join(home, 'script.json'), join(home, 'log.jsonl')]
  const setScript = (steps: object) => writeFileSync(file, JSON.stringify(steps))
  setScript(script)
  writeFileSync(log, '')
  const args = [join(import.meta.dirname, 'scripted-agent.mjs'), file, log]
  const agent = acpAgent({ command: process.execPath, args, env: clearedEnv(home), label: 'Scripted', ...options })
  const other = generatorAgent('Other', async function* () {
    yield 'other said'
  })
  const chat = await TestChat.create(home, { agents: { acp: agent, other } })
  return {
    home,
    agent,
    chat,
    setScript,
    log: () => linesOf(log),
    /** The parameters of each request with this method. */
    got: (method: string) => linesOf(log).flatMap((line) => (line.method === method ? line.params : [])),
    /** What its own requests were answered with. */
    replies: () => linesOf(log).flatMap((line) => (line.method ? [] : (line.result ?? line.error))),
  }
}
