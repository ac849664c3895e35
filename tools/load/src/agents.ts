import { setTimeout as sleep } from 'node:timers/promises'
import { startProgram } from '@inkfirst/adapter-kit/program'
import { type Agent, generatorAgent, textOf } from '@inkfirst/core'
import { OWNER } from './resources.ts'

// Each answers the message "N MS" with the numbers up to N, MS milliseconds apart.

export const counted = (count: number): string => Array.from({ length: count }, (_, n) => `${n + 1} `).join('')

/** It says its first number, and the rest once `go` resolves. */
export function counter(go: () => Promise<void>): Agent {
  return generatorAgent('Counter', async function* ({ history, signal }) {
    const [block] = history.at(-1)!.content
    const [count = 0, ms = 0] = (block?.type === 'text' ? block.text : '').split(' ').map(Number)
    for (let n = 1; n <= count; n++) {
      yield `${n} `
      await (n === 1 ? go() : sleep(ms, undefined, { signal }))
    }
  })
}

/** It leaves a command running, as a real agent may. A full stop ends its reply. */
const SCRIPT = `sleep 600 > /dev/null 2>&1 &
while read count ms; do
  for n in $(seq "$count"); do printf '%s ' "$n"; sleep "$(printf '0.%03d' "$ms")"; done
  printf .
done`

export const program: Agent = {
  label: 'Program',
  start({ sink }) {
    const running = startProgram('/bin/sh', ['-c', SCRIPT], { env: { PATH: '/usr/bin:/bin', ...OWNER } })
    let isEnding = false
    running.child.stdout.setEncoding('utf8').on('data', (text: string) => {
      if (isEnding) return
      sink.emit({ type: 'delta', text: text.replace('.', '') })
      if (text.endsWith('.')) sink.emit({ type: 'turn_end', outcome: 'done' })
    })
    return {
      send(send, content) {
        running.child.stdin.write(`${textOf(content)}\n`)
        sink.emit({ type: 'accepted', send })
      },
      answer() {},
      interrupt: async () => void (isEnding = true),
      kill: () => running.kill(),
      exited: running.ended.then(() => {}),
    }
  },
}
