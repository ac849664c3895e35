import { setTimeout as sleep } from 'node:timers/promises'
import { type AgentEvent, type Answer, type Fields, textContent, type Turn } from '@inkfirst/core'
import type { Progress } from './demo-progress.ts'
import { DIFF, newKey, say } from './demo-scenes.ts'
import { heed } from './demo-steering.ts'

// The scene of a plan and a checklist. Like the others, it touches nothing, and leaves out what its turn has done already.

const STEP_MS = 3000
const HOUR_MS = 3_600_000

interface Step {
  name: string
  title: string
  input: Fields
  result: string
  diff?: string
  plan?: string
}

const PLAN: Step = {
  name: 'propose_plan',
  title: 'Save each delta before showing it',
  input: {},
  result: 'The user approved the plan.',
  plan: `\`src/reply.ts\` shows each delta **before** it saves it, so a crash can take text that you saw.

1. Find each place that saves late.
2. Call \`journal.append\` before \`show\`.
3. Run the tests.`,
}

const TASKS: Step[] = [
  {
    name: 'search',
    title: 'Find each place that saves late',
    input: { pattern: 'saveLater' },
    result: 'src/reply.ts:13',
  },
  { name: 'edit', title: 'Append before showing', input: { path: 'src/reply.ts' }, result: '', diff: DIFF },
  { name: 'test', title: 'Run the tests', input: { command: 'npm test' }, result: '12 passed' },
]

const DONE = 'All three steps are done. (This is a script: no file was changed, and the usage figures are made up.)'

export function isTodo({ options }: Turn, { message, called }: Progress): boolean {
  const isPlanned = called.length > 0 ? called[0] === PLAN.name : options.permissionMode === 'plan'
  return isPlanned || /^\/(todo|plan)$/.test(message.trim())
}

export async function* todo(turn: Turn, { message, called, said, hasFailed }: Progress): AsyncGenerator<AgentEvent> {
  const wantsPlan = message.trim() === '/plan' || turn.options.permissionMode === 'plan'
  const steps = (called.length > 0 ? called[0] === PLAN.name : wantsPlan) ? [PLAN, ...TASKS] : TASKS
  let waiting = turn.continuation?.calls[0]?.key
  const left = hasFailed ? [] : steps.slice(called.length - (waiting ? 1 : 0))

  for (const step of left) {
    if (step !== PLAN) yield* reports(TASKS.indexOf(step))
    const isAllowed = yield* run(turn, step, waiting)
    waiting = undefined
    yield* heed(turn)
    if (!isAllowed) return
  }
  if (hasFailed) return
  yield* reports(TASKS.length)
  yield* say(DONE.slice(said.length), turn.signal)
}

/** Returns whether the step was allowed. `waiting` is the key of its call, if an earlier session asked about it. */
async function* run(turn: Turn, step: Step, waiting?: string): AsyncGenerator<AgentEvent, boolean> {
  const { name, title, input, diff } = step
  const key = waiting ?? newKey()
  if (!waiting) {
    if (turn.options.effort === 'high') yield* say(`Next: ${title}.`, turn.signal, 'thinking')
    yield { type: 'tool_call', key, name, input, details: { title } }
  }
  const answer = waiting ? turn.continuation?.answers.approval : await approval(turn, step)
  if (answer?.decision !== 'allow') {
    yield { type: 'tool_result', key, content: textContent('The user declined.'), isError: true }
    return false
  }
  if (step !== PLAN) await sleep(turn.options.model === 'swift' ? 0 : STEP_MS, undefined, { signal: turn.signal })
  yield { type: 'tool_result', key, content: textContent(step.result), diff }
  if (step === PLAN && turn.options.permissionMode === 'plan') yield { type: 'changed', permissionMode: 'ask' }
  return true
}

async function approval(turn: Turn, { name: tool, title: text, input, diff, plan }: Step): Promise<Answer | undefined> {
  const isAsked = plan !== undefined || (diff !== undefined && turn.options.permissionMode !== 'acceptEdits')
  if (!isAsked) return { decision: 'allow' }
  return (await turn.askDurably({ approval: { kind: 'approval', text, tool, input, diff, plan } })).approval
}

function* reports(done: number): Generator<AgentEvent> {
  const statusAt = (index: number): 'done' | 'active' | 'pending' =>
    index < done ? 'done' : index === done ? 'active' : 'pending'
  yield { type: 'checklist', entries: TASKS.map(({ title }, index) => ({ text: title, status: statusAt(index) })) }
  yield { type: 'context_use', tokens: 24_000 * (done + 1), window: 200_000 }
  const resetsAt = new Date((Math.floor(Date.now() / HOUR_MS) + 2) * HOUR_MS).toISOString()
  yield { type: 'rate_limits', limits: [{ id: 'demo', label: 'Pretend limit', used: 0.2 + done / 10, resetsAt }] }
}
