import { z } from 'zod'

export const Choice = z.object({ id: z.string(), label: z.string(), description: z.string().optional() })
export type Choice = z.infer<typeof Choice>

/** What a chat can choose from. An `id` is a value for its option: `model`, `permissionMode` or `effort`. */
export const Offers = z.object({
  /** A model's `efforts` are the ids of the effort levels that it takes. */
  models: z.array(Choice.extend({ efforts: z.array(z.string()).optional() })),
  modes: z.array(Choice),
  efforts: z.array(Choice),
  /** A `name` has its slash, and a `hint` says what may follow it. */
  commands: z.array(z.object({ name: z.string(), description: z.string().optional(), hint: z.string().optional() })),
})
export type Offers = z.infer<typeof Offers>
