import { setTimeout as sleep } from 'node:timers/promises'
import { generatorAgent } from '@inkfirst/core'
import { longMarkdown, question, subagent, tour } from './demo-scenes.ts'

export const demoAgent = generatorAgent('Demo (scripted, offline)', (turn) => {
  const message = turn.history
    .at(-1)!
    .content.flatMap((block) => (block.type === 'text' ? block.text : []))
    .join('\n')
  const [, name, count, ms = '0'] = /^\/(count|markdown)\s+(\d+)(?:\s+(\d{1,7}))?\s*$/.exec(message.trim()) ?? []
  if (name) return paced((name === 'count' ? countTo : longMarkdown)(Number(count)), Number(ms), turn.signal)
  if (message.trim() === '/question') return question(turn)
  return message.trim() === '/subagent' ? subagent(turn) : tour(message, turn)
})

function* countTo(count: number): Generator<string> {
  for (let n = 1; n <= count; n++) yield `${n} `
}

async function* paced(deltas: Iterable<string>, ms: number, signal: AbortSignal): AsyncGenerator<string> {
  let isFirst = true
  for (const delta of deltas) {
    if (!isFirst && ms > 0) await sleep(ms, undefined, { signal })
    isFirst = false
    yield delta
  }
}
