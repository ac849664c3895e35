import { type AgentEvent, type Answer, textContent } from '@inkfirst/core'
import { z } from 'zod'
import { PROPOSED_PLAN, withData } from '../provider-data.ts'
import type { Incoming } from './connection.ts'
import { ASK_FIRST } from './permission-mode.ts'

const TOOL = 'propose_plan'
/** It stays true if the user chooses another mode before answering. */
const QUESTION = `Carry out this plan. If the chat is still in plan mode, it changes to "${ASK_FIRST.label}".`

const Completed = z.object({
  threadId: z.string(),
  item: z.object({ type: z.literal('plan'), id: z.string(), text: z.string().trim().min(1) }),
})

/**
 * A plan that the model proposed. Codex just ends its turn with it, so the approval is our own. The plan streams as a
 * text, and then becomes a call, whose result is the user's answer.
 */
export class Plan {
  readonly key: string

  private constructor(
    private readonly item: string,
    private readonly text: string,
  ) {
    this.key = `${item}_approval`
  }

  /** The plan that this message completes in this thread, if any. */
  static in({ method, params }: Incoming, threadId: string | undefined): Plan | undefined {
    const completed = method === 'item/completed' ? Completed.safeParse(params).data : undefined
    return completed && completed.threadId === threadId ? new Plan(completed.item.id, completed.item.text) : undefined
  }

  ask(provider: string): AgentEvent[] {
    const { key, text: plan } = this
    return [
      { type: 'retraction', key: this.item },
      withData({ type: 'tool_call', key, name: TOOL, input: { plan } }, provider, PROPOSED_PLAN),
      { type: 'prompt', key, prompt: { kind: 'approval', text: QUESTION, tool: TOOL, input: { plan }, plan } },
    ]
  }

  /** Its `content` is what the model is told. */
  result(answer: Answer): AgentEvent & { type: 'tool_result' } {
    const isError = answer.decision !== 'allow'
    const reason = (answer.decision === 'deny' && answer.reason) || 'Ask what should change.'
    const text = isError
      ? `The user did not approve the plan. Go on planning.\n${reason}`
      : 'The user approved the plan, and plan mode is over. Carry out the plan.'
    return { type: 'tool_result', key: this.key, content: textContent(text), isError }
  }
}
