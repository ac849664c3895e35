import { expectStoryGoesOn, stories } from '@inkfirst/lab'
import fc from 'fast-check'
import { test } from 'vitest'
import { agentWith, ANTHROPIC, PROVIDERS, serve } from './providers.ts'

const RUNS = Number(process.env.STORY_RUNS ?? 15)

test.each(PROVIDERS)(
  '$name takes every request of a generated chat, first time',
  async (provider) => {
    const window = 30_000
    const { server: model, settings } = await serve(provider, [], { window })
    const subject = {
      agent: agentWith(() => settings, { limits: { window } }),
      model,
      call: { tool: 'run', input: {} },
      askedCall: { tool: 'pay', input: {} },
      extras: provider === ANTHROPIC ? [...provider.extras, { compaction: 'So far' }] : provider.extras,
    }
    const property = fc.asyncProperty(stories, (story) => expectStoryGoesOn(story, subject))
    await fc.assert(property, { seed: 20270102 + PROVIDERS.indexOf(provider), numRuns: RUNS, endOnFailure: true })
  },
  RUNS * 8000,
)
