import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { type AgentEvent, generatorAgent, textContent, type Turn } from '@inkfirst/core'

const WORD_MS = 15

export const demoAgent = generatorAgent('Demo (scripted, offline)', (turn) => {
  const message = turn.history
    .at(-1)!
    .content.flatMap((block) => (block.type === 'text' ? block.text : []))
    .join('\n')
  const [, count, ms = '0'] = /^\/count\s+(\d+)(?:\s+(\d{1,7}))?\s*$/.exec(message.trim()) ?? []
  return count ? countTo(Number(count), Number(ms), turn.signal) : tour(message, turn)
})

async function* countTo(count: number, ms: number, signal: AbortSignal): AsyncGenerator<string> {
  for (let n = 1; n <= count; n++) {
    if (n > 1 && ms > 0) await sleep(ms, undefined, { signal })
    yield `${n} `
  }
}

async function* tour(message: string, { ask, signal }: Turn): AsyncGenerator<AgentEvent> {
  async function* say(text: string, kind: 'text' | 'thinking' = 'text'): AsyncGenerator<AgentEvent> {
    for (const word of text.split(/(?<= )/)) {
      yield { type: 'delta', kind, text: word }
      await sleep(WORD_MS, undefined, { signal })
    }
  }
  const call = { key: `call_${randomUUID()}`, name: 'count_words', input: { text: message } }

  yield* say('No model is behind this. I will show a reply, a tool call and an approval.', 'thinking')
  yield* say('I am the scripted, offline demo agent. Each word was in the journal before you saw it. May I run a tool?')
  yield { type: 'tool_call', ...call }
  const text = 'Count the words in your message'
  const answer = await ask({ kind: 'approval', text, tool: call.name, input: call.input, scope: 'counting words' })
  const isAllowed = answer.decision === 'allow'
  const result = isAllowed ? `Words: ${message.match(/\S+/g)?.length ?? 0}` : 'The user declined.'
  yield { type: 'tool_result', key: call.key, content: textContent(result), isError: !isAllowed }
  yield* say('Now send `/count 500 20` and press Stop, reload the page or kill the server. Nothing you saw is lost.')
}
