import { expectStoryGoesOn, stories } from '@inkfirst/lab'
import { ACP_PROGRAMS } from '@inkfirst/lab/acp'
import fc from 'fast-check'
import { describe, test } from 'vitest'
import { acpWorld } from './world.ts'

const window = 100_000
const samples = fc.sample(stories, { seed: 7, numRuns: Number(process.env.REAL_STORY_RUNS ?? 1) })

describe.each(ACP_PROGRAMS)('$name', (program) => {
  test.each(samples)('goes on with generated chat %#', async (story) => {
    const { agent, model, cwd } = await acpWorld(program, undefined, { server: { window }, limits: { window } })
    const call = program.name === 'gemini' ? program.shell('ls') : { tool: 'read', input: { filePath: cwd } }
    await expectStoryGoesOn(story, { agent, model, home: cwd, call, askedCall: program.shell('touch made') })
  })
})
