import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'
import { AgentEvent, type AgentEventOf } from '../agent-events.ts'
import type { Agent, Session } from '../agent.ts'
import { textContent } from '../content.ts'
import type { Check } from './check.ts'

export interface AgentSubject {
  agent: Agent
  cwd: string
  /** Messages that the agent answers in these ways. */
  messages: {
    /** It streams a text, and ends. */
    short: string
    /** It streams some text, and goes on until it is stopped. */
    endless: string
    /** It calls a tool that needs an approval, and ends after the answer. */
    approval: string
  }
}

const PATIENCE_MS = 20_000

class Recording {
  readonly events: AgentEvent[] = []
  readonly session: Session

  constructor({ agent, cwd }: AgentSubject) {
    const sink = {
      emit: (event: AgentEvent) => void this.events.push(event),
      hint() {},
      ready: () => Promise.resolve(),
    }
    this.session = agent.start({ cwd, options: {}, history: () => Promise.resolve([]), sink })
  }

  all<T extends AgentEvent['type']>(type: T): AgentEventOf<T>[] {
    return this.events.filter((event): event is AgentEventOf<T> => event.type === type)
  }

  async next<T extends AgentEvent['type']>(type: T, count = 1): Promise<AgentEventOf<T>> {
    for (const end = Date.now() + PATIENCE_MS; this.all(type).length < count; await sleep(5)) {
      assert(Date.now() < end, `No ${type} came, only: ${this.events.map((event) => event.type).join(' ')}`)
    }
    return this.all(type)[count - 1]!
  }

  async expectSilence(): Promise<void> {
    const count = this.events.length
    await sleep(300)
    assert.deepEqual(this.events.slice(count), [])
  }
}

function check(
  name: string,
  body: (run: Recording, messages: AgentSubject['messages']) => Promise<void>,
): Check<AgentSubject> {
  return {
    name,
    async run(subject) {
      const run = new Recording(subject)
      try {
        await body(run, subject.messages)
        for (const event of run.events) AgentEvent.parse(event)
      } finally {
        run.session.kill()
        await run.session.exited
      }
    },
  }
}

const answering = (decision: 'allow' | 'deny'): Check<AgentSubject> =>
  check(`waits at an approval, and goes on after "${decision}"`, async (run, { approval }) => {
    run.session.send('one', textContent(approval))
    const { key } = await run.next('prompt')
    await sleep(100)
    assert.deepEqual([...run.all('tool_result'), ...run.all('turn_end')], [])
    run.session.answer(key, { decision })
    assert.equal((await run.next('turn_end')).outcome, 'done')
    const results = run.all('tool_result').map((result) => [result.key, result.isError ?? false])
    assert.deepEqual(results, [[run.all('tool_call')[0]?.key, decision === 'deny']])
  })

export const agentChecks: Check<AgentSubject>[] = [
  check(
    'starts a turn, accepts its send, streams its text, repeats that whole and ends, twice',
    async (run, { short }) => {
      for (const send of ['one', 'two']) {
        run.events.length = 0
        run.session.send(send, textContent(short))
        assert.equal((await run.next('turn_end')).outcome, 'done')
        const order = run.events.map(({ type }) => type).filter((type) => /^(turn_|accepted|text)/.test(type))
        assert.deepEqual(order, ['turn_start', 'accepted', 'text', 'turn_end'])
        assert.equal(run.all('accepted')[0]?.send, send)
        const streamed = run.all('delta').filter(({ kind = 'text' }) => kind === 'text')
        assert.equal(streamed.map(({ text }) => text).join(''), run.all('text')[0]?.text)
      }
    },
  ),
  check('is silent once an interrupt in mid-text resolves', async (run, { endless }) => {
    run.session.send('one', textContent(endless))
    await run.next('delta')
    await run.session.interrupt()
    await run.expectSilence()
    assert(run.all('turn_end').every(({ outcome }) => outcome !== 'done'))
  }),
  check('does not lose an interrupt in the tick of its first send', async (run, { endless }) => {
    run.session.send('one', textContent(endless))
    await run.session.interrupt()
    await run.expectSilence()
  }),
  check('does not lose an interrupt in the tick of a later send', async (run, { short, endless }) => {
    run.session.send('one', textContent(short))
    await run.next('turn_end')
    run.session.send('two', textContent(endless))
    await run.session.interrupt()
    await run.expectSilence()
    assert.notEqual(run.all('turn_end')[1]?.outcome, 'done')
  }),
  answering('allow'),
  answering('deny'),
  check('can be interrupted at an approval', async (run, { approval }) => {
    run.session.send('one', textContent(approval))
    await run.next('prompt')
    await run.session.interrupt()
    await run.expectSilence()
    assert(run.all('tool_result').every(({ isError, cut }) => isError || cut))
  }),
  check('can be interrupted and killed before any send', async (run) => {
    await run.session.interrupt()
    assert.deepEqual(run.all('turn_start'), [])
  }),
]
