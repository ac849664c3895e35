import { appendFileSync } from 'node:fs'
import { storedIds } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { delta, puppetChat } from './setup.ts'

test('delete ends the agent, and erases the journal and its saved tails', async () => {
  const { chat, agent, begin } = await puppetChat()
  await chat.restart()
  appendFileSync(chat.file, '{"type":"user","seq":3,"secret')
  await begin('go', delta('a'))
  expect(await storedIds(chat.home)).toHaveLength(2)
  await chat.host.remove(chat.id)
  expect(agent.session.isKilled).toBe(true)
  expect(await storedIds(chat.home)).toEqual([])
  await expect(chat.read()).rejects.toMatchObject({ code: 'not_found' })
  await expect(chat.host.remove(chat.id)).rejects.toMatchObject({ code: 'not_found' })
})
