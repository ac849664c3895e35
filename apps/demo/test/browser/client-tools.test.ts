import { createClient } from '@inkfirst/client'
import { generatorAgent } from '@inkfirst/core'
import { clearedEnv, dataOf, scratch, TestChat, TOKEN } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { start } from './world.ts'

test("the page shows a client's tools as waiting, follows another client's result, and can deny the rest", async () => {
  const env = clearedEnv(scratch())
  const names = ['locate', 'shoot']
  const reply = async function* ({ askDurably }) {
    for (const name of names) yield { type: 'tool_call', key: name, name, input: {} }
    await askDurably(
      Object.fromEntries(names.map((tool) => [tool, { kind: 'tool', text: `Run ${tool}.`, tool, input: {} }])),
    )
  }
  const chat = new TestChat(dataOf(env), { agents: { demo: generatorAgent('Seed', reply, { continues: 'handover' }) } })
  await chat.host.create({ id: chat.id, agent: 'demo', cwd: env.HOME })
  await chat.send('Go on')
  const { id } = await chat.prompt()
  await chat.host.close()

  const { served, open } = await start(env)
  const tab = await open(chat.id)
  await tab.shows(/Waiting for a client Run locate\./)
  await createClient({ url: `${served.url}/api`, token: TOKEN }).answer(chat.id, id, {
    decision: 'result',
    output: 'Oslo',
  })
  await tab.shows('Run locate. Done')
  await tab.button('Deny').click()
  await expect.poll(tab.items).toContain('Run shoot. Denied')
})
