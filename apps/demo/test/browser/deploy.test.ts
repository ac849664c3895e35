import { generatorAgent } from '@inkfirst/core'
import { clearedEnv, dataOf, scratch, TestChat } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { deployChecks } from './deploy-checks.ts'
import { start } from './world.ts'

deployChecks(async () => [])

test('a code block that was split in mid-word is one block, and a link to its second piece finds it', async () => {
  async function* reply({ continuation, signal }) {
    if (continuation) return yield* [{ type: 'thinking', text: 'Where was I?' }, 'wer = 42\n```']
    yield 'Here:\n\n```ts\nconst ans'
    await new Promise((resolve) => signal.addEventListener('abort', resolve))
  }
  const env = clearedEnv(scratch())
  const options = { agents: { demo: generatorAgent('Seed', reply, { continues: 'handover' }) } }
  const first = new TestChat(dataOf(env), options)
  await first.host.create({ id: first.id, agent: 'demo', cwd: env.HOME })
  await first.send('Go on')
  await expect.poll(() => first.outline()).toHaveLength(2)
  await first.host.drain({ deadlineMs: 0 })
  const { items } = await new TestChat(dataOf(env), options).status('idle')

  const tab = await (await start(env)).open(`chat&item=${items.at(-1).id}`)
  await expect.poll(tab.items).toEqual(['Go on', expect.stringMatching(/^Here:.*const answer = 42$/), 'Thinking'])
  expect(await tab.page.locator('[aria-current] pre').allInnerTexts()).toEqual(['const answer = 42'])
})
