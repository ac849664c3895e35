import { z } from 'zod'

// What an agent reports of its own state. A chat's state has the latest of each.

/** A plan or a to-do list. */
export const Checklist = z.array(z.object({ text: z.string(), status: z.enum(['pending', 'active', 'done']) }))
export type Checklist = z.infer<typeof Checklist>

/** A chat's latest checklist, and its item. */
export const PlacedChecklist = z.object({ item: z.number(), entries: Checklist })

/** How many tokens the model's context holds, and how many it can. */
export const ContextUse = z.object({ tokens: z.number(), window: z.number().optional() })
export type ContextUse = z.infer<typeof ContextUse>

/** One of the limits on the provider's account. */
export const RateLimit = z.object({
  id: z.string(),
  label: z.string(),
  /** From 0 to 1. */
  used: z.number().optional(),
  /** An ISO time. */
  resetsAt: z.string().optional(),
  isReached: z.boolean().optional(),
})
export type RateLimit = z.infer<typeof RateLimit>
