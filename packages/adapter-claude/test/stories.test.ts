import { type Agent, fitMessage, generatorAgent } from '@inkfirst/core'
import { anthropic, claudeEnv, expectStoryGoesOn, scratch, startModel, stories } from '@inkfirst/lab'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { claudeAgent } from '../src/agent/agent.ts'
import { splitTurn } from '../src/agent/turn.ts'
import { bash } from './agent/world.ts'
import { claudeTranscript } from '../src/transcript.ts'

const WINDOW = 40_000
const limits = { window: WINDOW }

function refusalFor(history, input, window?: number) {
  const said = claudeTranscript(history).map(({ message: { role, content } }) => ({ role, content }))
  const messages = [...said, { role: 'user', content: input }]
  return anthropic.check({ model: 'claude-sonnet-5-5', max_tokens: 1000, messages }, { window })
}

/** Checks the transcripts that each turn would start from, at first and on a retry, and then plays the model's script. */
function transcribing(model): Agent {
  const player = generatorAgent('Player', async function* ({ signal }) {
    for (const step of model.script()) {
      if (step === 'hang') await new Promise((resolve) => signal.addEventListener('abort', resolve))
      else if (step.text) yield { type: 'text', text: step.text.join('') }
      else yield { type: 'thinking', text: step.thinking.join(''), signature: 'from another session' }
    }
  })
  return {
    label: 'Transcriber',
    start(context) {
      const session = player.start(context)
      const send = session.send.bind(session)
      const check = async (content) => {
        const first = refusalFor(await context.history({ limits }), fitMessage(content, limits).content, WINDOW)
        const { history, input } = splitTurn(await context.history({ limits, withTurn: true }))
        model.refusals.push(...[first, refusalFor(history, input, WINDOW)].filter(Boolean))
        model.checked++
      }
      session.send = (id, content) => void check(content).then(() => send(id, content))
      return session
    },
  }
}

test('whatever a chat has been through, the API takes the transcript that is made of it', async () => {
  const model = { refusals: [], checked: 0 }
  const agent = transcribing(model)
  await fc.assert(
    fc.asyncProperty(stories, (story) => expectStoryGoesOn(story, { agent, model })),
    { seed: 12, numRuns: 60 },
  )
  expect(model.checked).toBeGreaterThan(60)
}, 120_000)

test.each(fc.sample(stories, { seed: 12, numRuns: 4 }))(
  'the real program goes on with generated chat %#',
  async (story) => {
    const [home, model] = [scratch(), await startModel(anthropic)]
    const agent = claudeAgent({ env: claudeEnv(home, model) })
    const subject = { agent, model, home, call: bash('echo hi'), askedCall: bash('touch made') }
    await expect(
      expectStoryGoesOn(story, { ...subject, extras: [{ redactedThinking: 'x' }, { thinking: [] }] }),
    ).resolves.toBeUndefined()
  },
)
