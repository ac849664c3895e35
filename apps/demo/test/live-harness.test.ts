import { expectStoryGoesOn, scratch, startModel, startRelay, stories } from '@inkfirst/lab'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { SUBJECTS, VENDORS } from './live/subjects.ts'

// The live tests need keys, so this checks their harness: the same subjects and relay, in front of a scripted model.

/** A model that says what it is asked to say. */
function obedient({ said }) {
  const asked = said.map(({ text }) => /only the words "(.+?)"/.exec(text)?.[1]).findLast(Boolean)
  return [{ text: [asked ?? 'ok'] }]
}

test.each(SUBJECTS)('$name plays a generated chat through the relay', async ({ key, on }) => {
  const [home, upstream] = [scratch(), await startModel(VENDORS[key].dialect, obedient)]
  const model = await startRelay({ origin: upstream.url, headers: VENDORS[key].header('dummy') })
  await expectStoryGoesOn(fc.sample(stories, { seed: 12, numRuns: 1 })[0], { ...on(model, home), model, home })
  expect(model.answered).toBeGreaterThan(0)
})

test('the relay notes a refusal', async () => {
  const upstream = await startModel(VENDORS.ANTHROPIC_API_KEY.dialect, obedient, { expectRefusals: true })
  const relay = await startRelay({ origin: upstream.url, headers: {} })
  const body = JSON.stringify({ model: 'claude-sonnet-5-5', max_tokens: 10, messages: [] })
  await (await fetch(`${relay.url}/v1/messages`, { method: 'POST', body })).text()
  expect(relay.refusals).toMatchObject([{ rule: 'status 400' }])
})
