import { setTimeout as sleep } from 'node:timers/promises'
import { generatorAgent, textContent } from '@inkfirst/core'
import { agentChecks } from '@inkfirst/core/testing'
import { expect, test } from 'vitest'

const messages = { short: 'short', endless: 'endless', approval: 'approval' }

/** It waits `pauseMs` before each piece of text. */
const soundAgent = (pauseMs = 1) =>
  generatorAgent(
    'Sound',
    async function* ({ history, signal, ask }) {
      const message = history.at(-1).content[0].text
      if (message === 'approval') {
        yield { type: 'tool_call', key: 'call', name: 'run', input: {} }
        const { decision } = await ask({ kind: 'approval', text: 'Run it?', tool: 'run', input: {} }, 'call')
        yield { type: 'tool_result', key: 'call', content: textContent('Over'), isError: decision === 'deny' }
        return
      }
      do {
        await sleep(pauseMs, null, { signal })
        yield 'word '
      } while (message === 'endless')
    },
    { continues: 'handover' },
  )

const withSession = (agent, change) => ({
  ...agent,
  start(context) {
    const session = agent.start(context)
    const methods = ['send', 'continue', 'answer', 'interrupt', 'kill'].map((name) => [
      name,
      session[name].bind(session),
    ])
    return { ...Object.fromEntries(methods), exited: session.exited, ...change(session) }
  },
})

const withEvents = (agent, change) => ({
  ...agent,
  start({ sink, ...context }) {
    const emit = (event) => change(event).forEach((changed) => sink.emit(changed))
    return agent.start({ ...context, sink: { ...sink, emit } })
  },
})

async function failuresOf(agent) {
  const results = await Promise.allSettled(agentChecks.map((check) => check.run({ agent, cwd: '.', messages })))
  return agentChecks.filter((_, n) => results[n].status === 'rejected').map(({ name }) => name)
}

test.each([1, 500])('a sound agent that pauses for %i ms passes', async (pauseMs) => {
  expect(await failuresOf(soundAgent(pauseMs))).toEqual([])
})

test.each([1, 500])('an agent that ignores interrupts and pauses for %i ms fails', async (pauseMs) => {
  const agent = withSession(soundAgent(pauseMs), () => ({ interrupt: async () => {} }))
  expect(await failuresOf(agent)).toEqual([
    expect.stringContaining('in mid-text'),
    expect.stringContaining('its first send'),
    expect.stringContaining('a later send'),
  ])
})

test.each([
  [
    'takes a denial for an approval',
    withSession(soundAgent(), (session) => ({ answer: (key) => session.answer(key, { decision: 'allow' }) })),
    '"deny"',
  ],
  [
    'declares that it continues and has no `continue`',
    withSession(soundAgent(), () => ({ continue: undefined })),
    'continues',
  ],
  [
    'takes the request to go on for a send',
    withSession(soundAgent(), (session) => ({ continue: ({ content }) => session.send('go-on', content) })),
    'continues',
  ],
  ['never accepts a send', withEvents(soundAgent(), (event) => (event.type === 'accepted' ? [] : [event])), 'accepts'],
  [
    'ends with another text than it streamed',
    withEvents(soundAgent(), (event) => [event.type === 'text' ? { ...event, text: 'other' } : event]),
    'repeats that whole',
  ],
])('an agent that %s fails', async (_, agent, check) => {
  expect(await failuresOf(agent)).toEqual([expect.stringContaining(check)])
})
