import { expectStoryGoesOn, scratch, startRelay, stories } from '@inkfirst/lab'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { SUBJECTS, VENDORS } from './subjects.ts'

const STORIES = fc.sample(stories, { seed: Number(process.env.SEED ?? 12), numRuns: Number(process.env.RUNS ?? 3) })

describe.each(SUBJECTS)('$name', ({ key, on }) => {
  test.each(STORIES)('the real API takes every request of generated chat %#', async (story) => {
    if (!process.env[key]) throw new Error(`Set ${key} to run this against the real API. Its requests cost money.`)
    const { origin, header } = VENDORS[key]
    const [home, model] = [scratch(), await startRelay({ origin, headers: header(process.env[key]) })]
    await expectStoryGoesOn(story, { ...on(model, home), model, home })
    expect(model.answered).toBeGreaterThan(0)
  })
})
