import { setTimeout as sleep } from 'node:timers/promises'
import { type AgentEvent, generatorAgent, type Turn } from '@inkfirst/core'
import { progressOf } from './demo-progress.ts'
import { longMarkdown, question, subagent, tour } from './demo-scenes.ts'

export const demoAgent = generatorAgent('Demo (scripted, offline)', reply, { continues: 'handover' })

function reply(turn: Turn): AsyncIterable<string | AgentEvent> {
  const progress = progressOf(turn.history)
  const message = progress.message.trim()
  const [, name, count, ms = '0'] = /^\/(count|markdown)\s+(\d+)(?:\s+(\d{1,7}))?\s*$/.exec(message) ?? []
  const script = name === 'count' ? countTo : longMarkdown
  if (name) return paced(script(Number(count), progress.said), Number(ms), turn.signal)
  return (message === '/question' ? question : message === '/subagent' ? subagent : tour)(turn, progress)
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
