import { stripVTControlCharacters } from 'node:util'
import { maybeFlag, maybeText } from '@inkfirst/adapter-kit'
import { z } from 'zod'

/** What the SDK says of why it asks. Some of these fields are not in its types. */
const Cause = z.object({
  decisionReason: maybeText,
  decisionReasonType: maybeText,
  matchedAskRule: z.object({ toolName: maybeText, ruleContent: maybeText }).optional().catch({}),
  suppressAlwaysAllowRule: maybeFlag,
  requiresUserInteraction: maybeFlag,
  autoModeUnchecked: maybeFlag,
  defaultToNo: maybeFlag,
})

/**
 * With these causes, Claude Code asks only because nothing allows the call. Any other cause needs a person's answer.
 */
const ROUTINE = new Set([undefined, 'mode', 'other', 'workingDir', 'sandboxOverride'])

export interface AskReason {
  reason?: string
  /** True if a grant must not answer the prompt. */
  needsPerson: boolean
}

/** Why Claude Code asks, and whether a rule, a hook or a safety check wants a person to answer. */
export async function askReasonOf(details: object, askRules: () => Promise<string[] | undefined>): Promise<AskReason> {
  const { decisionReason, decisionReasonType: type, matchedAskRule: rule, ...marks } = Cause.parse(details)
  const said = decisionReason && stripVTControlCharacters(decisionReason)
  const insist = (why: string): AskReason => ({ reason: said ? `${why} ${said}` : why, needsPerson: true })

  if (rule || type === 'rule') {
    const name = rule?.ruleContent ? `: ${rule.toolName}(${rule.ruleContent})` : ''
    return insist(`An “ask” rule in your Claude Code settings covers this${name}.`)
  }
  if (type === 'hook') return insist('A hook asks for your approval.')
  const isMarked = Object.values(marks).includes(true)
  if (type === 'subcommandResults' && !said && !isMarked) {
    // For a command of several parts, Claude Code doesn't say whether a rule matched one of them.
    const rules = await askRules()
    if (rules?.length === 0) return { needsPerson: false }
    return insist(
      `An “ask” rule in your Claude Code settings may cover part of this. ${rules?.join(', ') ?? ''}`.trim(),
    )
  }
  if (ROUTINE.has(type) && !isMarked) return { reason: said, needsPerson: false }
  return { reason: said || 'Claude Code wants a person to decide this each time.', needsPerson: true }
}
