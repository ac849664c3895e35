import type { EffortLevel, Options, PermissionMode } from '@anthropic-ai/claude-agent-sdk'
import type { AgentOptions, Choice } from '@inkfirst/core'

/** The options that can change during a turn. */
export const CHANGES = ['model', 'permissionMode', 'effort'] as const
export type Choices = Pick<AgentOptions, (typeof CHANGES)[number]>

/** The program has no words for its modes and levels. */
export const MODES: Record<PermissionMode, Omit<Choice, 'id'>> = {
  default: { label: 'Ask first', description: 'Asks before it edits a file or runs a command.' },
  acceptEdits: { label: 'Accept edits', description: 'Edits files without asking.' },
  plan: { label: 'Plan', description: 'Explores, and then asks you to approve a plan.' },
  auto: { label: 'Auto', description: 'A model decides what may run, and asks when it is unsure.' },
  dontAsk: { label: "Don't ask", description: 'Denies whatever it would have asked about.' },
  bypassPermissions: { label: 'Bypass permissions', description: 'Runs everything without asking.' },
}
export const EFFORTS: Record<EffortLevel, string> = {
  low: 'Low',
  medium: 'Medium',
  high: 'High',
  xhigh: 'Extra high',
  max: 'Max',
}

/** `/effort auto` leaves the level to the model. */
export function effortLevel(effort: string | undefined): EffortLevel | undefined {
  return effort === 'auto' ? undefined : (effort as EffortLevel | undefined)
}

export function withChoices(options: Options, { model, permissionMode, effort }: Choices): Options {
  return {
    ...options,
    model,
    permissionMode: permissionMode as PermissionMode | undefined,
    effort: effortLevel(effort),
    allowDangerouslySkipPermissions: options.allowDangerouslySkipPermissions || permissionMode === 'bypassPermissions',
  }
}
