import { type ChatEvent, fold, initialState, type Store } from '@inkfirst/core'
import { sealIfDue } from '@inkfirst/core/internal'
import { turn } from './work.ts'

const CHATS = 500
const TURNS = 100
const VOCABULARY = 30_000
const SYLLABLES = ['ba', 'con', 'de', 'fi', 'gra', 'hu', 'ki', 'lo', 'men', 'nu', 'pro', 'ra', 'sti', 'te', 'vo', 'zu']

/** The word that is this far down the list of the most frequent. None is the start of another. */
export function word(rank: number): string {
  return `${Array.from(rank.toString(16), (digit) => SYLLABLES[parseInt(digit, 16)]).join('')}x`
}

/** 100,000 messages: questions of 25 words, and replies of 100 words in 25 deltas. Words follow Zipf's law. */
export async function createCorpus(store: Store): Promise<void> {
  let seed = 1
  const words = (count: number): string =>
    Array.from(
      { length: count },
      () => `${word(Math.floor(VOCABULARY ** ((seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647)))} `,
    ).join('')
  const exchange = (seq: number): ChatEvent[] =>
    turn(
      Array.from({ length: 25 }, () => words(4)),
      { seq, question: words(25) },
    ).flat()
  for (let chat = 0; chat < CHATS; chat++) await store.create(`chat-${chat}`, sealedTurns(TURNS, exchange))
}

/** Turns, with the checkpoints that a host would write. */
export function* sealedTurns(count: number, events: (seq: number) => ChatEvent[]): Generator<ChatEvent> {
  let state = initialState
  const counted = (event: ChatEvent): ChatEvent => {
    state = fold(state, { ...event, seq: state.seq + 1 })
    return event
  }
  for (let n = 0; n < count; n++) {
    for (const event of events(state.seq + 1)) yield counted(event)
    const seal = sealIfDue(state)
    if (seal) yield counted(seal)
  }
}

/** A Claude Code transcript of about this many bytes: tool turns with 2 KB results, and the fields that it writes. */
export function* transcriptLines(bytes: number): Generator<string> {
  const common = {
    isSidechain: false,
    userType: 'external',
    cwd: '/project',
    sessionId: crypto.randomUUID(),
    version: '2.1.0',
    gitBranch: 'main',
  }
  const usage = {
    input_tokens: 3,
    cache_creation_input_tokens: 400,
    cache_read_input_tokens: 20_000,
    output_tokens: 90,
  }
  const output = 'const value = compute("a line of the file")\n'.repeat(46)
  let parentUuid: string | null = null
  const line = (type: string, message: object, more = {}): string => {
    const ids = { parentUuid, uuid: (parentUuid = crypto.randomUUID()), timestamp: new Date().toISOString() }
    return `${JSON.stringify({ ...ids, ...common, type, message: { role: type, ...message }, ...more })}\n`
  }
  for (let written = 0, n = 0; written < bytes;) {
    let text = line('user', { content: 'Please look at the next file and tell me what it does.' })
    for (let call = 0; call < 5; call++) {
      const [id, reply] = [`toolu_${++n}`, { id: `msg_${n}`, model: 'claude', usage }]
      text += line('assistant', {
        ...reply,
        content: [{ type: 'text', text: 'This file computes a value. '.repeat(28) }],
      })
      text += line('assistant', {
        ...reply,
        content: [{ type: 'tool_use', id, name: 'Bash', input: { command: `cat ${n}.ts` } }],
      })
      text += line(
        'user',
        { content: [{ type: 'tool_result', tool_use_id: id, content: output }] },
        { toolUseResult: { stdout: output, stderr: '' } },
      )
    }
    written += text.length
    yield text
  }
}
