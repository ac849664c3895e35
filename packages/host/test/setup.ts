import type { AgentEvent } from '@inkfirst/core'
import { overwriteJournal, Puppet, scratch, TestChat, writesLanded } from '@inkfirst/lab'

/** A chat whose agent does only what the test makes it do. */
export async function puppetChat(options = {}) {
  const agent = new Puppet()
  const other = new Puppet()
  const chat = await TestChat.create(scratch(), { agents: { agent, other }, ...options })
  return {
    chat,
    agent,
    other,
    /** A whole turn. */
    exchange: async (question: string, reply: string) => {
      await chat.send(question)
      await chat.until(() => agent.sent.includes(question))
      agent.session.reply(reply)
      return chat.status('idle')
    },
    /** Sends, and has the agent take the message and emit these. */
    begin: async (question: string, ...events: AgentEvent[]) => {
      await chat.send(question)
      await chat.until(() => agent.sent.includes(question))
      agent.session.accept()
      agent.session.emit(...events)
    },
    /** Restarts the host on the journal as it is now, less what `damage` does to it. */
    crash: async (damage = (text: string) => text) => {
      await writesLanded()
      const text = chat.text()
      await chat.host.close()
      await overwriteJournal(chat.home, chat.id, damage(text))
      await chat.restart()
    },
  }
}

export const delta = (text: string, key?: string): AgentEvent => ({ type: 'delta', text, key })
export const call = (key: string): AgentEvent => ({ type: 'tool_call', key, name: key, input: {} })
export const result = (key: string, text = 'ok'): AgentEvent => ({
  type: 'tool_result',
  key,
  content: [{ type: 'text', text }],
})
export const approval = (key: string, scope?: string): AgentEvent => ({
  type: 'prompt',
  key,
  prompt: { kind: 'approval', text: key, tool: 'shell', input: {}, scope },
})
export const done: AgentEvent = { type: 'turn_end', outcome: 'done' }

/** A history as `role: text` lines. */
export function said(history) {
  return history.flatMap(({ role, content }) =>
    content.map(
      (block) =>
        `${block.type === 'text' ? role : block.type}: ${block.text ?? block.thinking ?? block.id ?? block.tool_use_id}`,
    ),
  )
}

/** Spoils the lines that match, as a bad sector would. */
export const spoil = (pattern: RegExp) => (text: string) =>
  text
    .split('\n')
    .map((line) => (pattern.test(line) ? line.replace('"seq"', '"SEQ"') : line))
    .join('\n')
