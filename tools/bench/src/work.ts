import type { ChatEvent } from '@inkfirst/core'

/** Events that come one after another, and end in a structural one. The next step waits until they are on disk. */
export type Step = ChatEvent[]

export function deltaTexts(count: number, length = 20): string[] {
  return Array.from({ length: count }, (_, n) => `${n} `.padStart(length, 'lorem ipsum dolor sit ').slice(-length))
}

const link = (): { uuid: string; parentUuid: null; timestamp: string } => ({
  uuid: crypto.randomUUID(),
  parentUuid: null,
  timestamp: new Date().toISOString(),
})

/** A turn whose first line is numbered `seq`. Its deltas are shared among the texts before its tool calls. */
export function turn(texts: string[], { seq = 2, calls = 0, question = 'Go on' } = {}): Step[] {
  const steps: Step[] = [
    [{ type: 'user', ...link(), message: { role: 'user', content: [{ type: 'text', text: question }] } }],
  ]
  const next = (): number => seq + steps.flat().length
  const share = texts.length / Math.max(1, calls)
  for (let n = 0; n < Math.max(1, calls); n++) {
    const [item, some] = [next(), texts.slice(n * share, (n + 1) * share)]
    steps.push([
      ...some.map((text): ChatEvent => ({ type: 'delta', item, text })),
      {
        type: 'assistant',
        item,
        ...link(),
        message: { id: 'msg', role: 'assistant', content: [{ type: 'text', text: some.join('') }] },
      },
    ])
    if (calls === 0) break
    const [call, id] = [next(), `call_${n}`]
    const use = { type: 'tool_use', id, name: 'Read', input: { file_path: '/project/file.ts' } } as const
    steps.at(-1)!.push({ type: 'assistant', ...link(), message: { id: 'msg', role: 'assistant', content: [use] } })
    const content = [{ type: 'text' as const, text: 'a line of the file\n'.repeat(108) }]
    steps.push([
      {
        type: 'user',
        item: call,
        ...link(),
        message: { role: 'user', content: [{ type: 'tool_result', tool_use_id: id, content }] },
      },
    ])
  }
  steps.at(-1)!.push({ type: 'turn_end', outcome: 'done' })
  return steps
}
