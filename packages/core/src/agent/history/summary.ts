import { tokensIn } from './cost.ts'
import { fitStep } from './fit-step.ts'
import { SHARES } from './fit.ts'
import { type HistoryMessage, type Step, userMessage } from './messages.ts'
import type { HistoryOptions, Limits } from './options.ts'
import { plain } from './plain.ts'
import { sendableMessages } from './sendable.ts'
import { shorten } from './tokens.ts'

/** The share of the window for the turns in one request. The rest is for the summary so far. */
const PART_SHARE = 1 - SHARES.summary

/** One summary of steps. If they are too long for one request, each part is summarised with the summary before it. */
export async function summaryOf(
  steps: Step[],
  limits: Limits,
  summarize: NonNullable<HistoryOptions['summarize']>,
): Promise<string | undefined> {
  let summary: string | undefined
  for (const part of partsOf(steps, limits)) {
    const before = summary ? [userMessage(shorten(summary, limits.tokens * SHARES.summary))] : []
    summary = await summarize(
      sendableMessages([{ id: 0, kind: 'context', calls: [], messages: [...before, ...part] }], false),
    )
    if (!summary?.trim()) return undefined
  }
  return summary
}

function partsOf(steps: Step[], limits: Limits): HistoryMessage[][] {
  const parts: HistoryMessage[][] = []
  let room = 0
  for (const step of steps) {
    const { messages, cost } = fitStep(plain(step.messages), limits, limits.tokens * PART_SHARE)
    if (tokensIn(cost) > room) {
      parts.push([])
      room = limits.tokens * PART_SHARE
    }
    parts.at(-1)?.push(...messages)
    room -= tokensIn(cost)
  }
  return parts
}
