import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { agentChecks, mirrorChecks } from '@inkfirst/core/testing'
import {
  anthropic,
  claudeEnv,
  clearedEnv,
  codexEnv,
  inOrder,
  MODEL_CACHE,
  openai,
  scratch,
  sseEvents,
  startChroma,
  startModel,
} from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { run, serve } from './run.ts'

const post = (url, body) => fetch(url, { method: 'POST', body })

async function entriesOf(response, count = Infinity) {
  const entries = []
  for await (const { data } of sseEvents(await response)) if (entries.push(data) === count) break
  return entries
}

test('1: what was streamed is there after a kill, and the chat goes on', async () => {
  const env = clearedEnv(scratch())
  const first = await serve('1-store', env)
  const seen = await entriesOf(post(`${first.url}/chats/a`, 'word '.repeat(5000)), 4)
  expect(await (await post(`${first.url}/chats/a`, 'me too')).json()).toEqual({ code: 'locked' })
  expect(await (await post(`${first.url}/chats/..%2Fb`, 'out')).json()).toEqual({ code: 'invalid_id' })
  await first.kill()

  const { url } = await serve('1-store', env)
  const kept = await entriesOf(fetch(`${url}/chats/a`))
  expect(kept.slice(0, 4)).toEqual(seen)
  const turn = await entriesOf(post(`${url}/chats/a`, 'Still there?'))
  expect(turn.map(({ type }) => type)).toEqual(['question', 'word', 'word', 'answer'])
  expect(await entriesOf(fetch(`${url}/chats/a?after=${kept.at(-1).seq}`))).toEqual(turn)
})

test('2: a turn is found by keyword and by meaning', async () => {
  const { url } = await serve('2-mirrors', {
    ...clearedEnv(scratch()),
    CHROMA_URL: (await startChroma()).url,
    MODEL_CACHE,
  })
  await entriesOf(post(`${url}/chats/column`, 'I renamed the database column'))
  await entriesOf(post(`${url}/chats/login`, 'The login page takes ages to load'))
  const chatsOf = async (path) => (await (await fetch(url + path)).json()).map(({ chat }) => chat)
  await expect.poll(() => chatsOf('/by-keyword/database')).toEqual(['column', 'column'])
  await expect.poll(() => chatsOf('/by-meaning/slow sign-in')).toEqual(['login', 'login', 'column', 'column'])
  const { hits } = await (await fetch(`${url}/search/slow sign-in`)).json()
  expect(hits[0].chat).toBe('login')
})

test('3: Claude is denied a tool and answers, and Codex is given that answer', async () => {
  const home = scratch()
  const write = { tool: 'Bash', input: { command: 'touch notes.txt' } }
  const claude = await startModel(anthropic, inOrder([write], [{ text: ['A crash ', 'loses it.'] }]))
  const codex = await startModel(openai, inOrder([{ text: ['I do.'] }]))
  const example = run('3-agents', { ...claudeEnv(home, claude), ...codexEnv(home, codex) })
  expect([await example.ended, example.output]).toEqual([0, 'claude: A crash loses it.\ncodex: I do.\n'])
  expect(codex.requests[0].said).toContainEqual({ role: 'assistant', text: 'A crash loses it.' })
  expect(JSON.stringify(claude.requests[1].said)).toContain('Answer without tools.')
})

test('5: the mirror passes the conformance suite', async () => {
  const example = run('5-own-mirror', clearedEnv(scratch()))
  expect(await example.ended).toBe(0)
  expect(example.output).toContain(`pass ${mirrorChecks.length}\n`)
})

test('6: the agent passes the conformance suite, and its program writes the note that was allowed', async () => {
  const home = scratch()
  const example = run('6-own-agent', clearedEnv(home))
  expect(await example.ended, example.output).toBe(0)
  expect(example.output).toContain(`pass ${agentChecks.length}\n`)
  expect(readFileSync(join(home, 'data/notes/note.txt'), 'utf8')).toBe('Buy milk\n')
})
