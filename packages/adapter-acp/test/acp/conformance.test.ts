import { agentChecks } from '@inkfirst/core/testing'
import { lastInput } from '@inkfirst/lab'
import { ACP_PROGRAMS } from '@inkfirst/lab/acp'
import { describe, expect, test } from 'vitest'
import { say } from '../chats.ts'
import { acpWorld } from './world.ts'

describe.each(ACP_PROGRAMS)('$name', (program) => {
  const replies = { endless: [say('on ', 'and on'), 'hang'], approval: [program.shell('touch made')] }

  test.each(agentChecks.map((check) => [check.name, check] as const))('%s', async (_, check) => {
    const { agent, cwd } = await acpWorld(
      program,
      (request) => replies[lastInput(request)!.text] ?? [say('a ', 'reply')],
    )
    const messages = { short: 'short', endless: 'endless', approval: 'approval' }
    await expect(check.run({ agent, cwd, messages })).resolves.toBeUndefined()
  })
})
