import { compiled, maybe, maybeText } from '@inkfirst/adapter-kit'
import { Fields } from '@inkfirst/core'
import { z } from 'zod'

const count = maybe(z.number())

/** A line of any generation, in the envelope of the later ones. */
export interface Line {
  type: string
  payload: Fields
  timestamp?: string
  ordinal?: number
}

const Envelope = z.object({ type: z.string(), payload: Fields, timestamp: maybeText, ordinal: count })
const BARE_ITEM = /^(message|reasoning|\w+_call|\w+_call_output)$/

/** Undefined if it is no line of Codex's, or holds nothing. */
export function lineOf(record: object): Line | undefined {
  if ('payload' in record) return compiled(Envelope).safeParse(record).data
  const payload = record as Fields
  if (typeof payload.type === 'string')
    return BARE_ITEM.test(payload.type) ? { type: 'response_item', payload } : undefined
  return 'id' in payload && 'timestamp' in payload ? { type: 'session_meta', payload } : undefined
}

export const Header = z.object({
  id: maybeText,
  /** The thread at the root of a subagent's family. */
  session_id: maybeText,
  cwd: maybeText,
  originator: maybeText,
  history_mode: maybeText,
  source: maybe(z.object({ subagent: z.unknown().optional(), internal: z.unknown().optional() })),
  /** The file that holds what came before this one's lines, and where that ends in it. */
  history_base: maybe(z.object({ thread_id: z.string(), end_ordinal_exclusive: count, end_byte_offset: count })),
  /** A subagent's lines before this one are copies of its parent's. */
  subagent_history_start_ordinal: count,
})
export type Header = z.infer<typeof Header>
