import { getToolName, isToolUIPart } from 'ai'
import type { CallDetails } from '../details.ts'
import { partsOf } from '../parts.ts'
import type { Slot } from '../slots.ts'

export interface ToolCall {
  toolCallId: string
  toolName: string
  input: unknown
  dynamic?: boolean
  /** The item that has the call. */
  item: number
}

/**
 * Picks the calls of one reply that `onToolCall` is told of, each once. A browser tool's turn comes when the agent asks for
 * its result, and so after any approval. A server's tool is only news, so a tab hears of it only as it happens.
 */
export class ToolCalls {
  readonly #seen = new Set<number>()
  #due: ToolCall[] = []

  note(slot: Slot, isLive: boolean): void {
    const { call, asked } = slot
    const { isServerRun, isInvalid } = (call?.details ?? {}) as CallDetails
    const item = (call ?? asked)?.id
    if (item === undefined || this.#seen.has(item) || !(isServerRun || asked)) return
    this.#seen.add(item)
    const [part] = partsOf(slot)
    if (!part || !isToolUIPart(part) || !(asked ? asked.status === 'open' : isLive && !isInvalid)) return
    const { toolCallId, input, type } = part
    this.#due.push({
      toolCallId,
      toolName: getToolName(part),
      input,
      dynamic: type === 'dynamic-tool' || undefined,
      item,
    })
  }

  take(): ToolCall[] {
    return this.#due.splice(0)
  }
}
