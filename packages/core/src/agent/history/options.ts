import { z } from 'zod'
import { parseInput } from '../../util/errors.ts'
import type { HistoryMessage } from './messages.ts'
import type { Refusal } from './refusal.ts'

const MiB = 1024 * 1024
/** No text takes more of a request than this for each token that it is estimated at. */
export const BYTES_PER_TOKEN = 4
/** The part of a window that is for the history. The rest is for the system prompt, the tools and the reply. */
export const HISTORY_SHARE = 0.75
export const FEWEST_TOKENS = 750

const limit = (least: number, usual: number): z.ZodType<number, number | undefined> =>
  z.union([z.number().min(least), z.literal(Infinity)]).default(usual)

/** What a model takes. The defaults are those of Anthropic's API, which are the tightest in common use. */
export interface ModelLimits {
  /** The context window in tokens. Default 200,000. */
  window?: number
  /** The tokens of it that the system prompt, the tools and the reply need. Default a quarter. */
  reserved?: number
  /** The size of all the messages in a request. Default 30,000,000. */
  bytes?: number
  /** Images in a request. Default 100. */
  images?: number
  /** One image's size as base64. Default 5 MiB. */
  imageBytes?: number
  /** The pixels on an image's longer side. Default 8,000. */
  imageSide?: number
  /** The same, in a request with more than 20 images. Default 2,000. */
  manyImagesSide?: number
  /** The pages of all the PDFs in a request, or 0 if the model takes none. Default 100. */
  pdfPages?: number
}

const ModelLimits = z.strictObject({
  window: limit(1000, 200_000),
  reserved: z.number().min(0).optional(),
  bytes: z.number().min(10_000).default(30_000_000),
  images: limit(0, 100),
  imageBytes: limit(0, 5 * MiB),
  imageSide: limit(0, 8000),
  manyImagesSide: limit(0, 2000),
  pdfPages: limit(0, 100),
})

/** What the history itself may take. */
export type Limits = Omit<Required<ModelLimits>, 'window' | 'reserved'> & { tokens: number }

/** `learnt` has the limits that a provider's refusals showed. */
export function limitsOf(given: ModelLimits = {}, learnt: { tokens?: number; bytes?: number } = {}): Limits {
  const { window, reserved, ...limits } = parseInput(ModelLimits, given, "model's limits")
  const bytes = Math.min(limits.bytes, learnt.bytes ?? Infinity)
  const room = reserved === undefined ? window * HISTORY_SHARE : window - reserved
  const tokens = Math.min(room, learnt.tokens ?? Infinity, bytes / BYTES_PER_TOKEN)
  return { ...limits, bytes, tokens: Math.max(FEWEST_TOKENS, tokens) }
}

export interface HistoryOptions {
  limits?: ModelLimits
  /** Finds the real limits, where that takes time. It is called unless the whole chat fits `limits`, which should then be low. */
  measure?: () => Promise<ModelLimits>
  /** Whose `providerData` to give back. Thinking is in the history only if it has that provider's data. */
  provider?: string
  /** The model's name, if the agent chooses it. A limit that was learnt from one model is not applied to another. */
  model?: string
  /** Also give the running turn: the message being sent, and what was said and done since. It ends with a user message. */
  withTurn?: boolean
  /** The provider refused the last history. This gives a shorter or plainer one, and later turns start from it for a while if it works. */
  refusal?: Refusal
  /** Writes a summary of the turns that no longer fit. It is journalled as a compaction. If it gives none, they are left out. */
  summarize?: (messages: HistoryMessage[]) => Promise<string | undefined>
  /** For an agent that asks at every turn. It holds the history's text in memory for the session, but no attachment. */
  keep?: boolean
}

/** How a generator's history is fitted to its model. */
export type FitOptions = Pick<HistoryOptions, 'limits' | 'provider' | 'model' | 'summarize'>
