import { setTimeout as sleep } from 'node:timers/promises'
import { type AgentEvent, generatorAgent, type Turn } from '@inkfirst/core'
import { DEMO_OFFERS } from './demo-offers.ts'
import { progressOf } from './demo-progress.ts'
import { longMarkdown, question, subagent, tour } from './demo-scenes.ts'
import { isTodo, todo } from './demo-todo.ts'

export const demoAgent = generatorAgent('Demo (scripted, offline)', reply, {
  continues: 'handover',
  offers: async () => DEMO_OFFERS,
  steers: true,
  changes: ['model', 'permissionMode', 'effort'],
  reports: ['checklist', 'context', 'rateLimits'],
})

function reply(turn: Turn): AsyncIterable<string | AgentEvent> {
  const progress = progressOf(turn.history)
  const message = progress.message.trim()
  const [, name, count, ms = '0'] = /^\/(count|markdown)\s+(\d+)(?:\s+(\d{1,7}))?\s*$/.exec(message) ?? []
  const script = name === 'count' ? countTo : longMarkdown
  if (name) return paced(script(Number(count), progress.said), Number(ms), turn.signal)
  if (message === '/question') return question(turn, progress)
  if (message === '/subagent') return subagent(turn, progress)
  return (isTodo(turn, progress) ? todo : tour)(turn, progress)
}

function* countTo(count: number, said: string): Generator<string> {
  const last = Number(said.trimEnd().split(' ').at(-1))
  for (let n = last + 1; n <= count; n++) yield `${n} `
}

async function* paced(deltas: Iterable<string>, ms: number, signal: AbortSignal): AsyncGenerator<string> {
  let isFirst = true
  for (const delta of deltas) {
    if (!isFirst && ms > 0) await sleep(ms, undefined, { signal })
    isFirst = false
    yield delta
  }
}
