import { z } from 'zod'
import { parseInput } from '../util/errors.ts'
import type { Agent } from './agent.ts'

const Continues = z.literal(['handover', 'always', false])

/**
 * When an agent goes on with a turn that was cut. With `handover` it does after a drain, and when a caller asks. With
 * `always` it does after a crash too, and with `false` never.
 */
export type Continues = z.infer<typeof Continues>

/** Checks an agent's option `continues`, and gives it as the `Agent` declares it. */
export function parseContinues(option: Continues): Agent['continues'] {
  return parseInput(Continues, option, 'option `continues`') || undefined
}
