import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { type AgentEvent, textContent, type Turn } from '@inkfirst/core'

// What the scripted agent says. Its tools touch nothing.

const WORD_MS = 15

const NEXT_STEPS = `Now try to lose something. **Nothing you saw is lost**, whichever you pick:

1. Send \`/count 500 20\` and press Stop.
2. Reload the page in the middle of a reply.
3. Kill the server, and start it again.`

const DIFF = `--- src/reply.ts
+++ src/reply.ts
@@ -11,4 +11,4 @@
 for await (const delta of reply) {
-  show(delta)
-  saveLater(delta)
+  journal.append(delta)
+  show(delta)
 }
`

const SECTION = `Each event is **appended** to the journal, and only *then* shown. A reader that comes late, or comes back, folds the same lines and sees the same chat.

- A \`delta\` is written at once, and synced within 250 ms.
- A message is synced before anyone hears of it.

\`\`\`ts
const entry = log.append({ type: 'note', text: 'hi' }) // in the file
await log.synced() // on the disk
\`\`\`

| Line | Synced |
| --- | --- |
| \`user\` | At once |
| \`delta\` | On a timer |

`

const words = (text: string): string[] => text.split(/(?<= )/)
const newKey = (): string => `call_${randomUUID()}`

async function* say(text: string, signal: AbortSignal, kind: 'text' | 'thinking' = 'text'): AsyncGenerator<AgentEvent> {
  for (const word of words(text)) {
    yield { type: 'delta', kind, text: word }
    await sleep(WORD_MS, undefined, { signal })
  }
}

export async function* tour(message: string, { ask, signal }: Turn): AsyncGenerator<AgentEvent> {
  const call = { key: newKey(), name: 'count_words', input: { text: message } }
  const length = message.match(/\S+/g)?.length ?? 0

  yield* say('No model is behind this. I will show a reply, a tool call and an approval.', signal, 'thinking')
  yield* say(
    'I am the scripted, offline demo agent. Each word was in the journal before you saw it. May I run a tool?',
    signal,
  )
  yield { type: 'tool_call', ...call }
  const text = 'Count the words in your message'
  const answer = await ask({ kind: 'approval', text, tool: call.name, input: call.input, scope: 'counting words' })
  const isAllowed = answer.decision === 'allow'
  const result = isAllowed ? `Words: ${length}` : 'The user declined.'
  yield { type: 'tool_result', key: call.key, content: textContent(result), isError: !isAllowed }
  yield* say(NEXT_STEPS, signal)
  // With no model, words stand in for tokens.
  yield { type: 'usage', inputTokens: length, outputTokens: words(NEXT_STEPS).length }
}

export async function* question({ ask, signal }: Turn): AsyncGenerator<AgentEvent> {
  const options = [
    { label: 'Append, then show', description: 'What you saw survives a crash.' },
    { label: 'Show, then append', description: 'A crash can take what you saw.' },
  ]
  const answer = await ask({
    kind: 'question',
    questions: [{ id: 'order', text: 'Which should come first?', options }],
  })
  const chosen = answer.decision === 'reply' && answer.answers.order?.join(', ')
  yield* say(chosen ? `You chose: ${chosen}. That was on disk before I heard it.` : 'You skipped the question.', signal)
}

export async function* subagent({ signal }: Turn): AsyncGenerator<AgentEvent> {
  const [parent, search, edit] = [newKey(), newKey(), newKey()]
  const steps: AgentEvent[] = [
    {
      type: 'tool_call',
      key: parent,
      name: 'subagent',
      input: { description: 'Find text that is shown before it is saved' },
    },
    { type: 'tool_call', parent, key: search, name: 'search', input: { pattern: 'saveLater' } },
    { type: 'tool_result', parent, key: search, content: textContent('src/reply.ts:13:  saveLater(delta)') },
    { type: 'text', parent, text: 'One place, in `src/reply.ts`.' },
    { type: 'tool_result', key: parent, content: textContent('src/reply.ts shows each delta before it saves it.') },
    { type: 'tool_call', key: edit, name: 'edit', input: { path: 'src/reply.ts' } },
    { type: 'tool_result', key: edit, content: [], diff: DIFF },
  ]
  for (const step of steps) {
    yield step
    await sleep(10 * WORD_MS, undefined, { signal })
  }
  yield* say(
    'Each delta is now **appended first**, so a crash can take nothing you saw. (This is a script: no file was changed.)',
    signal,
  )
}

/** At least this many characters, a word at a time. */
export function* longMarkdown(length: number): Generator<string> {
  for (let part = 0; part * SECTION.length < length; part++) yield* words(`## Part ${part + 1}\n\n${SECTION}`)
}
