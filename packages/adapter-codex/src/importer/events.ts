import type { Fields } from '@inkfirst/core'
import { compiled } from '@inkfirst/core/internal'
import { z } from 'zod'
import { reportedDiff } from '../diff.ts'
import { maybe, tokens, words } from '../lenient.ts'

// What `event_msg` lines add to the record. Most only repeat it.

const Tokens = z.object({
  input_tokens: tokens,
  cached_input_tokens: tokens,
  cache_write_input_tokens: tokens,
  output_tokens: tokens,
  total_tokens: tokens,
})
const Change = z.object({ type: z.string(), content: words, unified_diff: words, move_path: words })

/** The fields of an event, or of the item of an `item_completed`. */
export const Event = z.object({
  type: words,
  id: words,
  call_id: words,
  event_id: words,
  turn_id: words,
  status: words,
  success: maybe(z.boolean()),
  reason: words,
  message: words,
  error: maybe(z.object({ message: z.string() })),
  info: maybe(z.object({ total_token_usage: Tokens, last_token_usage: Tokens })),
  changes: maybe(z.record(z.string(), Change)),
  thread_name: words,
  model_context_window: maybe(z.number().min(1000)),
  num_turns: maybe(z.number()),
  user_facing_hint: words,
  goal: maybe(z.object({ objective: z.string() })),
  kind: words,
  tool: words,
  new_thread_id: words,
  agent_thread_id: words,
  receiver_thread_ids: maybe(z.array(z.string())),
})
export type Event = z.infer<typeof Event>

/** The paginated generation has as items what the one before has as events. */
export function eventOf(payload: Fields): Event | undefined {
  return compiled(Event).safeParse(payload.type === 'item_completed' ? payload.item : payload).data
}

export function diffOf({ changes = {}, success, status = 'completed' }: Event): string {
  if (success === false || status !== 'completed') return ''
  return reportedDiff(
    Object.entries(changes).map(([path, { type, content, unified_diff, move_path }]) => ({
      path,
      kind: type,
      movedTo: move_path,
      body: unified_diff ?? content ?? '',
    })),
  )
}

/** The thread of the subagent that the event tells the start of. */
export function spawnedBy({ kind, tool, ...ids }: Event): string | undefined {
  if (kind === 'started') return ids.agent_thread_id
  return tool === 'spawn_agent' ? ids.receiver_thread_ids?.[0] : ids.new_thread_id
}
