import { type AgentEventOf, Fields } from '@inkfirst/core'
import { z } from 'zod'

// Codex's to-do list, which its model keeps with the tool `update_plan`.

export const CHECKLIST_TOOL = 'update_plan'
/** The tool's result if Codex took the list. */
export const CHECKLIST_TAKEN = 'Plan updated'

const Steps = z.array(z.object({ step: z.string(), status: z.string().catch('pending') }))

const STATUSES = new Map<string, 'active' | 'done'>([
  ['in_progress', 'active'],
  ['completed', 'done'],
])

/** A step of a notification as the model wrote it. A later thread is given the call back, and would copy its spelling. */
export function asWritten(step: unknown): unknown {
  const fields = Fields.safeParse(step).data
  return fields?.status === 'inProgress' ? { ...fields, status: 'in_progress' } : step
}

/** Takes the `plan` of a call. */
export function checklistOf(plan: unknown): AgentEventOf<'checklist'> | undefined {
  const steps = Steps.safeParse(plan).data
  const entries = steps?.map(({ step, status }) => ({
    text: step,
    status: STATUSES.get(status) ?? ('pending' as const),
  }))
  return entries && { type: 'checklist', entries }
}
