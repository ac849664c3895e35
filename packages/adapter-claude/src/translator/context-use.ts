import type { AgentEvent } from '@inkfirst/core'
import { usageOf } from '../blocks.ts'
import type { MessageOf } from './messages.ts'

/** After each reply, the context holds that reply and all that the model was sent for it. */
export class ContextMeter {
  #sent = 0

  translate({ type, message, usage }: MessageOf<'stream_event'>['event']): AgentEvent[] {
    if (type !== 'message_start' && type !== 'message_delta') return []
    const { inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens } = usageOf(usage ?? message?.usage ?? {})
    const sent = inputTokens + cacheReadTokens + cacheWriteTokens
    // Some gateways count the input only at the reply's end, and some not at all.
    if (type === 'message_start' || sent > 0) this.#sent = sent
    return type === 'message_delta' && this.#sent > 0
      ? [{ type: 'context_use', tokens: this.#sent + outputTokens }]
      : []
  }
}
