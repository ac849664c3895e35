import { join } from 'node:path'
import { jsonlStore } from '@inkfirst/jsonl-store'
import { imageBlock, png, Puppet, scratch, TestChat } from '@inkfirst/lab'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { textContent } from '../../../src/schema/content.ts'
import { loadState } from '../../../src/read/load-state.ts'
import { costOf, loadOf } from '../../../src/agent/history/cost.ts'
import { described } from '../../../src/agent/history/described.ts'
import { isAttachment, mapBlocks } from '../../../src/agent/history/messages.ts'
import { limitsOf } from '../../../src/agent/history/options.ts'
import { RetryNotice } from '../../../src/agent/history/retry-notice.ts'
import { sessionHistory } from '../../../src/agent/history/session-history.ts'

const RUNS = Number(process.env.FIT_RUNS ?? 12)

const text = fc
  .tuple(
    fc.constantFrom('word ', '漢', '"\\', '😀'),
    fc.oneof(fc.integer({ min: 1, max: 400 }), fc.integer({ min: 1, max: 6000 })),
  )
  .map(([piece, count]) => piece.repeat(count))
const images = fc.array(fc.constantFrom([1, 1], [1, 2001], [1, 8001], [150, 150]), { maxLength: 8 })
const content = fc.tuple(text, fc.oneof(fc.constant([]), images))
const blocksOf = ([words, sizes]) => [...textContent(words), ...sizes.map((size) => imageBlock(png(...size)))]
const piece = fc.oneof(
  { weight: 2, arbitrary: fc.record({ says: text }) },
  { weight: 4, arbitrary: fc.record({ input: text, results: fc.array(content, { minLength: 1, maxLength: 6 }) }) },
  { weight: 1, arbitrary: fc.record({ summary: text, kept: fc.nat(4) }) },
)
const turns = fc.array(fc.tuple(content, fc.array(piece, { maxLength: 4 })), { minLength: 3, maxLength: 8 })
const someLimits = fc.record({
  window: fc.constantFrom(1000, 4000, 16_000, 200_000),
  bytes: fc.constantFrom(20_000, 100_000, 30_000_000),
  images: fc.constantFrom(0, 3, 100),
})

function eventsOf({ says, input, results, summary, kept }, n) {
  if (says) return [{ type: 'text', text: says }]
  if (summary) return [{ type: 'compaction', summary, kept }]
  return [
    ...results.map((_, at) => ({ type: 'tool_call', key: `${n}_${at}`, name: 'run', input: { input } })),
    ...results.map((each, at) => ({ type: 'tool_result', key: `${n}_${at}`, content: blocksOf(each) })),
  ]
}

test(
  'any chat fits any limits, and reading it again, from memory or from the file, changes and says nothing',
  async () => {
    const property = fc.asyncProperty(turns, someLimits, async (chatTurns, limits) => {
      const agent = new Puppet()
      const chat = await TestChat.create(scratch(), { agents: { agent } })
      for (const [turn, [message, pieces]] of chatTurns.entries()) {
        await chat.host.send(chat.id, { id: `m${turn}`, content: blocksOf(message) })
        await expect.poll(() => agent.sent.length, { interval: 1 }).toBe(turn + 1)
        const { session } = agent
        session.accept()
        for (const [index, each] of [undefined, ...pieces].entries()) {
          if (each) session.emit(...eventsOf(each, `c${turn}_${index}`))
          const history = await session.context.history({ limits, withTurn: true, keep: true })
          const measured = mapBlocks(history, (block) => (isAttachment(block) ? described([block])[0] : block))
          expect(loadOf(costOf(measured), limitsOf(limits))).toBeLessThanOrEqual(1)
          expect([history[0].role, history.at(-1).role]).toEqual(['user', 'user'])
          expect(JSON.stringify(history.at(-1))).toMatch(each?.results ? /tool_result|The tool run returned/ : /text/)
          const { seq } = (await chat.read()).state
          expect(await session.context.history({ limits, withTurn: true })).toEqual(history)
          const cold = sessionHistory(
            { view: () => viewOf(chat), write: (events) => expect(events).toEqual([]) },
            new RetryNotice(),
          )
          expect(await cold({ limits, withTurn: true })).toEqual(history)
          expect((await chat.read()).state.seq).toBe(seq)
        }
        session.emit({ type: 'turn_end', outcome: 'done' })
      }
      await chat.host.close()
    })
    await fc.assert(property, { seed: 20270102, numRuns: RUNS, endOnFailure: true })
  },
  RUNS * 8000,
)

async function viewOf({ home, id }) {
  const reader = jsonlStore(join(home, 'chats')).read(id)
  return { ...(await loadState(reader)), reader }
}
