import { agentChecks } from '@inkfirst/core/testing'
import { lastInput, type Step } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { ASKING, codexWorld, run, say } from './world.ts'

const replies: Record<string, Step[]> = { endless: [say('on ', 'and on'), 'hang'], approval: [run('touch made')] }

test.each(agentChecks.map((check) => [check.name, check] as const))('%s', async (_, check) => {
  const { agent, home } = await codexWorld((request) => replies[lastInput(request)!.text] ?? [say('a ', 'reply')], {
    permissionMode: ASKING,
  })
  const messages = { short: 'short', endless: 'endless', approval: 'approval' }
  await expect(check.run({ agent, cwd: home, messages })).resolves.toBeUndefined()
})
