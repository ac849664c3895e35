import type { UsageUpdate } from '@agentclientprotocol/sdk'
import { countOrZero, maybe, maybeCount } from '@inkfirst/adapter-kit'
import type { AgentEvent } from '@inkfirst/core'
import { z } from 'zod'

const Tokens = z.object({
  totalTokens: maybeCount,
  inputTokens: countOrZero,
  outputTokens: countOrZero,
  thoughtTokens: countOrZero,
  cachedReadTokens: countOrZero,
  cachedWriteTokens: countOrZero,
})
/** A reply's `usage` is not yet in the stable protocol. */
const Reply = maybe(z.object({ usage: maybe(Tokens) }))

/** What a session has used. A program gives the tokens of each turn, and the cost of the whole session. */
export class Meter {
  #counted: number

  /** `costUsd` is what the session had cost when it was resumed. */
  constructor(public costUsd = 0) {
    this.#counted = costUsd
  }

  update({ used, size, cost }: UsageUpdate): AgentEvent[] {
    if (cost?.currency === 'USD') this.costUsd = maybeCount.parse(cost.amount) ?? this.costUsd
    // After a request that failed, OpenCode reports an empty context.
    return used > 0 ? [{ type: 'context_use', tokens: used, window: size > 0 ? size : undefined }] : []
  }

  /** The usage since the last call, given the reply to a prompt. */
  read(reply: unknown, model: string | undefined): AgentEvent[] {
    const tokens = Reply.parse(reply)?.usage ?? Tokens.parse({})
    const { totalTokens = Infinity, cachedReadTokens: cacheReadTokens, cachedWriteTokens: cacheWriteTokens } = tokens
    const cached = cacheReadTokens + cacheWriteTokens
    // Only the total tells whether a program counts cached tokens as input too, as Gemini CLI does.
    const countsCached = totalTokens < tokens.inputTokens + tokens.outputTokens + cached
    const inputTokens = Math.max(0, tokens.inputTokens - (countsCached ? cached : 0))
    const outputTokens = tokens.outputTokens + tokens.thoughtTokens
    const costUsd = Math.max(0, this.costUsd - this.#counted)
    this.#counted = this.costUsd
    if (inputTokens + outputTokens + cached + costUsd === 0) return []
    return [{ type: 'usage', model, inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens, costUsd }]
  }
}
