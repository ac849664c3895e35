import fc from 'fast-check'
import { IS_7, PNG } from './setup.ts'

// Streams of `UIMessageChunk`s in which every part is finished or reset. A thread is the chunks of one part, in their order.

const maybe = (value) => fc.option(value, { nil: undefined })
const words = fc.constantFrom('', ' ', '\n', 'a', 'two words', '{"a":1}', '[1]', 'é🙂', '<b>')
const json = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    fc.oneof(words, fc.integer(), fc.boolean(), fc.constant(null)),
    fc.array(tie('value'), { maxLength: 2 }),
    tie('object'),
  ),
  object: fc.dictionary(fc.constantFrom('a', 'b', 'id', 'input'), tie('value'), { maxKeys: 3, noNullPrototype: true }),
}))
const providerMetadata = maybe(fc.record({ acme: json.object }))
const record = (fields) => fc.record(fields, { noNullPrototype: true })
const chunk = (type, fields = {}) => record({ type: fc.constant(type), ...fields })

/** What only AI SDK 7 has. */
const on7 = (...values) => (IS_7 ? values : [])
const maybeOn7 = (value) => (IS_7 ? maybe(value) : fc.constant(undefined))
const fileUrl = fc.constantFrom(`data:image/png;base64,${PNG}`, 'https://example.com/a.png')

const wordsThread = record({
  type: fc.constantFrom('text', 'reasoning'),
  start: providerMetadata,
  deltas: fc.array(record({ delta: words, providerMetadata }), { maxLength: 3 }),
  end: providerMetadata,
  citations: maybeOn7(fc.array(json.object, { maxLength: 2 })),
}).map(({ type, start, deltas, end, citations }) => (id) => [
  { type: `${type}-start`, id, providerMetadata: start },
  ...deltas.map((delta) => ({ type: `${type}-delta`, id, ...delta })),
  { type: `${type}-end`, id, providerMetadata: end, citations },
])

let approvals = 0

const toolThread = record({
  call: record({
    toolName: fc.constantFrom('find', 'mcp.search'),
    dynamic: maybe(fc.constant(true)),
    title: maybe(words),
    providerExecuted: maybe(fc.boolean()),
    toolMetadata: maybe(json.object),
    providerMetadata,
  }),
  isStreamed: fc.boolean(),
  input: fc.oneof(json.object, json.value),
  decision: maybeOn7(record({ asks: maybe(words), says: maybe(words), signature: maybe(words) })),
  progress: fc.array(json.value, { maxLength: 2 }),
  end: fc.oneof(
    chunk('tool-output-available', { output: json.value, providerMetadata }),
    chunk('tool-output-error', { errorText: words, providerMetadata }),
    chunk('tool-input-error', { errorText: words }),
    chunk('tool-output-denied'),
  ),
}).map(({ call, isStreamed, input, decision, progress, end }) => (toolCallId) => {
  const text = JSON.stringify(input)
  const deltas = [text.slice(0, 3), text.slice(3)].map((inputTextDelta) => ({
    type: 'tool-input-delta',
    inputTextDelta,
  }))
  const outputs =
    end.type === 'tool-output-denied'
      ? []
      : progress.map((output) => ({ type: 'tool-output-available', output, preliminary: true }))
  const approvalId = `approval${++approvals}`
  const decided = !decision
    ? []
    : [
        {
          type: 'tool-approval-request',
          approvalId,
          isAutomatic: true,
          reason: decision.asks,
          signature: decision.signature,
        },
        {
          type: 'tool-approval-response',
          approvalId,
          approved: end.type !== 'tool-output-denied',
          reason: decision.says,
        },
      ]
  const rest =
    end.type === 'tool-input-error'
      ? [{ ...call, ...end, input }]
      : [{ type: 'tool-input-available', ...call, input }, ...decided, ...outputs, end]
  return [...(isStreamed ? [{ type: 'tool-input-start', ...call }, ...deltas] : []), ...rest].map((each) => ({
    ...each,
    toolCallId,
  }))
})

const single = fc.oneof(
  record({
    type: fc.constantFrom('data-a', 'data-b'),
    id: maybe(fc.constantFrom('1', '2')),
    data: json.value,
    transient: maybe(fc.constant(true)),
  }),
  record({ type: fc.constant('data-a'), id: fc.constant('1'), data: json.value }),
  chunk('message-metadata', { messageMetadata: json.object }),
  chunk('source-url', {
    sourceId: words,
    url: fc.constant('https://example.com/a'),
    title: maybe(words),
    providerMetadata,
  }),
  chunk('source-document', {
    sourceId: words,
    mediaType: fc.constant('text/csv'),
    title: words,
    filename: maybe(words),
    providerMetadata,
  }),
  chunk('file', {
    url: fileUrl,
    mediaType: fc.constant('image/png'),
    filename: maybeOn7(words),
    providerMetadata,
  }),
  ...on7(
    chunk('reasoning-file', { url: fileUrl, mediaType: fc.constant('image/png'), providerMetadata }),
    chunk('custom', { kind: fc.constantFrom('acme.note', 'anthropic.message_start'), providerMetadata }),
    chunk('steering-message', { id: words, parts: fc.array(chunk('text', { text: words }), { maxLength: 2 }) }),
  ),
)

const attempt = record({
  threads: fc.array(
    fc.oneof(
      wordsThread,
      toolThread,
      single.map((one) => () => [one]),
      single.map((one) => () => [one]),
    ),
    { maxLength: 7 },
  ),
  turns: fc.array(fc.nat(), { maxLength: 20, size: 'max' }),
})

const step = record({
  isMarked: fc.boolean(),
  /** Attempts that are cut after some chunks, and reset. */
  failed: fc.array(record({ attempt, length: fc.nat(12) }), { maxLength: IS_7 ? 2 : 0 }),
  last: attempt,
  /** A merged stream's step ends in the middle of this one. */
  endsAt: maybeOn7(fc.nat(8)),
})

/** Takes a chunk from one thread after another, as `turns` says. */
function interleaved(threads, turns) {
  const chunks = []
  for (let left = threads; left.length; left = left.filter(({ length }) => length))
    chunks.push(left[(turns[chunks.length] ?? 0) % left.length].shift())
  return chunks
}

export const chunkStreams = record({
  start: chunk('start', { messageMetadata: maybe(json.object) }),
  steps: fc.array(step, { minLength: 1, maxLength: 3 }),
  finish: chunk('finish', { messageMetadata: maybe(json.object) }),
}).map(({ start, steps, finish }) => {
  const middle = steps.flatMap(({ isMarked, failed, last, endsAt }, at) => {
    // Providers number the parts of each step anew.
    const chunksOf = ({ threads, turns }) =>
      interleaved(
        threads.map((thread, index) => thread(isMarked ? `p${index}` : `p${at}-${index}`)),
        turns,
      )
    const resets = failed.flatMap(({ attempt, length }) => [
      ...chunksOf(attempt).slice(0, length),
      { type: 'reset-step' },
    ])
    const kept = endsAt === undefined ? chunksOf(last) : chunksOf(last).toSpliced(endsAt, 0, { type: 'finish-step' })
    const chunks = [...resets, ...kept]
    return isMarked ? [{ type: 'start-step' }, ...chunks, { type: 'finish-step' }] : chunks
  })
  return JSON.parse(JSON.stringify([start, ...middle, finish]))
})
