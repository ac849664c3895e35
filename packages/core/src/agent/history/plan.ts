import type { Fit } from '../../schema/values.ts'
import { costOf, FREE, sum } from './cost.ts'
import { fitSteps, type Sent, type Trim, trimmed, UNTRIMMED } from './fit.ts'
import { type Lesson, lessonOf } from './lesson.ts'
import { blocksOf, type Step } from './messages.ts'
import { type HistoryOptions, type Limits, limitsOf } from './options.ts'
import type { Recalled } from './recall.ts'
import { isSize } from './refusal.ts'
import { unansweredIn, withoutRefused } from './refused-steps.ts'
import { stepsOf } from './steps.ts'

// The pure part of giving an agent its history: from what was read, to what is sent and what the chat is told.

const TURNS_LEFT_OUT = "Older turns no longer fit the model's context window, so they are left out of what it is sent."
const ATTACHMENTS_LEFT_OUT = 'Older attachments no longer fit in one request, so the model is not sent them.'
const SENT_PLAIN =
  'The model refused the request, so it was sent the conversation again as plain text, without thinking or attachments.'
const REFUSED_LEFT_OUT =
  'The model refused the request, so the messages or tool results that earlier turns failed on are left out of what it is sent.'

export interface Plan {
  sent: Sent[]
  /** The steps that were left out just now. */
  dropped: Step[]
  limits: Limits
  fit: Fit
  /** Whether `fit` differs from the last one, and so must be journalled. */
  isNew: boolean
  /** Sentences for the user about what was left out just now. */
  losses: string[]
  isPlain?: boolean
}

export interface Moment {
  target: string
  /** The id of the running turn, or where it was last continued. It is `Infinity` if no turn runs. */
  turn: number
  /** The chat's last line. */
  seq: number
  /** Whether the agent has had a history in this turn already. */
  wasSent: boolean
}

export function planOf(recalled: Recalled, options: HistoryOptions, moment: Moment): Plan {
  const { target, turn, seq } = moment
  // A signature is bound to the request that it answered, so only its own provider can tell if it still fits.
  const items = recalled.items.filter(({ kind, providerData }) => kind !== 'thinking' || providerData)
  // The newest summary comes first, and stands for any older one that its compaction kept.
  const whole = stepsOf(items, turn).filter(({ kind }, index) => kind !== 'summary' || index === 0)
  const last: Fit = recalled.fit ?? { target, ...UNTRIMMED, pinned: [], told: 0 }
  const start = { ...last, from: Math.max(last.from, recalled.from) }

  const suspects = options.refusal && !isSize(options.refusal) ? unansweredIn(whole, recalled.failures) : []
  const added = [...new Set(suspects)].filter((id) => !last.refused?.includes(id))
  const refused = added.length > 0 ? [...(last.refused ?? []), ...added] : last.refused
  const steps = withoutRefused(whole, refused)

  const { isPlain, ...lesson } = lessonFrom(steps, start, options, moment)
  const learnt = { room: last.room, tokens: last.tokens, bytes: last.bytes, hold: last.hold, ...lesson }
  const limits = limitsOf(options.limits, learnt)
  const fitted = fitSteps(steps, limits, { ...start, plainBefore: isPlain ? seq + 1 : last.plainBefore })
  const { from, attachmentsFrom, plainBefore } = fitted.trim

  const untold = fitted.steps.filter(({ id, losses }) => id > last.told && losses.length > 0)
  const told = untold.reduce((most, { id }) => Math.max(most, id), last.told)
  const pinned = fitted.steps.filter(({ id }) => id > 0 && id < from).map(({ id }) => id)
  const model = options.model ?? last.model
  const retry = options.refusal && true
  const fit = { target, model, from, pinned, attachmentsFrom, plainBefore, told, refused, ...learnt, retry }
  const changed = [
    'from',
    'attachmentsFrom',
    'plainBefore',
    'told',
    'refused',
    'room',
    'tokens',
    'bytes',
    'hold',
  ] as const

  const hasMoreThanText = (step: Step): boolean => blocksOf(step.messages).some(({ type }) => type !== 'text')
  const losses = [
    ...(added.length > 0 ? [REFUSED_LEFT_OUT] : []),
    ...(isPlain && steps.some(hasMoreThanText) ? [SENT_PLAIN] : []),
    ...(from > last.from ? [TURNS_LEFT_OUT] : []),
    ...(attachmentsFrom > Math.max(from, last.attachmentsFrom) ? [ATTACHMENTS_LEFT_OUT] : []),
    // Without `withTurn`, the agent fits the message being sent, and gives its own notice about that.
    ...untold.flatMap(({ id, losses }) => (id === turn && !options.withTurn ? [] : losses)),
  ]
  const isDropped = ({ id, kind }: Step, index: number): boolean => id < from || (index === 0 && kind === 'summary')
  return {
    sent: fitted.steps.filter(({ id, kind }) => options.withTurn || id < turn || kind === 'summary'),
    dropped: from > last.from ? steps.filter(isDropped) : [],
    limits,
    fit,
    isNew: changed.some((field) => fit[field] !== last[field]),
    losses,
    isPlain,
  }
}

function lessonFrom(steps: Step[], last: Fit & Trim, options: HistoryOptions, moment: Moment): Lesson {
  const { refusal, limits: given, keep: isExact = false } = options
  if (!refusal) return {}
  const { wasSent } = moment
  const turn = Math.min(moment.turn, moment.seq + 1)
  const limits = limitsOf(given, last)
  const before = trimmed(steps, limits, last).steps
  // What the running turn added went to the provider as it was.
  const isAdded = ({ id }: Step): boolean => id > turn && !refusal.again
  const costs = [
    ...before.filter((step) => !isAdded(step)).map(({ cost }) => cost),
    ...steps.filter((step) => isAdded(step) && step.id >= last.from).map(({ messages }) => costOf(messages)),
  ]
  const isUnfitted = before.some((step) => isAdded(step) && step.id > last.told && step.losses.length > 0)
  const earlier = before.flatMap(({ id, cost }) => (id < turn ? cost : [])).reduce(sum, FREE)
  return lessonOf(refusal, {
    sent: costs.reduce(sum, FREE),
    earlier,
    limits,
    fit: last,
    turn,
    isUnfitted,
    isExact,
    wasSent,
  })
}
