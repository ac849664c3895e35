import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { type AgentEvent, type Prompt, textContent, type Turn } from '@inkfirst/core'
import type { Progress } from './demo-progress.ts'
import { heed } from './demo-steering.ts'

// What the scripted agent says. Its tools touch nothing. Each scene leaves out what its turn has done already.

const WORD_MS = 15

const THOUGHT = 'No model is behind this. I will show a reply, a tool call and an approval.'
const GREETING =
  'I am the scripted, offline demo agent. Each word was in the journal before you saw it. May I run a tool?'
const EDITED =
  'Each delta is now **appended first**, so a crash can take nothing you saw. (This is a script: no file was changed.)'
const TO_SAY = 'The question was answered. Say: '

const ORDER: Prompt = {
  kind: 'question',
  questions: [
    {
      id: 'order',
      text: 'Which should come first?',
      options: [
        { label: 'Append, then show', description: 'What you saw survives a crash.' },
        { label: 'Show, then append', description: 'A crash can take what you saw.' },
      ],
    },
  ],
}

const NEXT_STEPS = `Now try to lose something. **Nothing you saw is lost**, whichever you pick:

1. Send \`/count 500 20\` and press Stop.
2. Reload the page in the middle of a reply.
3. Kill the server, and start it again.`

export const DIFF = `--- src/reply.ts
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

const words = (text: string): string[] => text.split(/(?<= )/).filter(Boolean)
const wordCount = (text: string): number => text.match(/\S+/g)?.length ?? 0
export const newKey = (): string => `call_${randomUUID()}`

export async function* say(
  text: string,
  signal: AbortSignal,
  kind: 'text' | 'thinking' = 'text',
): AsyncGenerator<AgentEvent> {
  for (const word of words(text)) {
    yield { type: 'delta', kind, text: word }
    await sleep(WORD_MS, undefined, { signal })
  }
}

export async function* tour(turn: Turn, { message, called, said }: Progress): AsyncGenerator<AgentEvent> {
  const { continuation, signal } = turn
  const length = wordCount(message)
  let call = continuation?.calls[0]
  let answer = continuation?.answers.approval

  if (called.length === 0) {
    if (!continuation) yield* say(THOUGHT, signal, 'thinking')
    yield* say(GREETING.slice(said.length), signal)
    call = { key: newKey(), name: 'count_words', input: { text: message } }
    yield { type: 'tool_call', ...call }
    const asked = { text: 'Count the words in your message', tool: call.name, input: call.input }
    answer = (await turn.askDurably({ approval: { kind: 'approval', ...asked, scope: 'counting words' } })).approval
  }
  if (call) {
    const isAllowed = answer?.decision === 'allow'
    const result = isAllowed ? `Words: ${wordCount(String(call.input.text))}` : 'The user declined.'
    yield { type: 'tool_result', key: call.key, content: textContent(result), isError: !isAllowed }
    yield* heed(turn)
  }
  yield* say(NEXT_STEPS.slice(call ? 0 : said.length), signal)
  // With no model, words stand in for tokens.
  yield { type: 'usage', inputTokens: length, outputTokens: words(NEXT_STEPS).length }
}

export async function* question(turn: Turn, { context, said }: Progress): AsyncGenerator<AgentEvent> {
  let reply = context.find((text) => text.startsWith(TO_SAY))?.slice(TO_SAY.length)
  if (reply === undefined) {
    const answer = turn.continuation?.answers.order ?? (await turn.askDurably({ order: ORDER })).order
    const chosen = answer?.decision === 'reply' && answer.answers.order?.join(', ')
    reply = chosen ? `You chose: ${chosen}. That was on disk before I heard it.` : 'You skipped the question.'
    // A history has no answers, so this is how a session that goes on with the reply learns it.
    yield { type: 'context', content: textContent(TO_SAY + reply) }
  }
  yield* say(reply.slice(said.length), turn.signal)
}

export async function* subagent({ signal }: Turn, { called, said }: Progress): AsyncGenerator<AgentEvent> {
  const [parent, search, edit] = [newKey(), newKey(), newKey()]
  const searching: AgentEvent[] = [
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
  ]
  const editing: AgentEvent[] = [
    { type: 'tool_call', key: edit, name: 'edit', input: { path: 'src/reply.ts' } },
    { type: 'tool_result', key: edit, content: [], diff: DIFF },
  ]
  for (const step of [searching, editing].slice(called.length).flat()) {
    yield step
    await sleep(10 * WORD_MS, undefined, { signal })
  }
  yield* say(EDITED.slice(said.length), signal)
}

/** At least this many characters, a word at a time. A history may have only the end of what was `said`. */
export function* longMarkdown(length: number, said = ''): Generator<string> {
  const heading = [...said.matchAll(/## Part (\d+)\n/g)].at(-1)
  let skipped = said.length - (heading?.index ?? 0)
  for (let part = Number(heading?.[1] ?? 1); (part - 1) * SECTION.length < length; part++) {
    const text = `## Part ${part}\n\n${SECTION}`
    yield* words(text.slice(skipped))
    skipped = Math.max(0, skipped - text.length)
  }
}
