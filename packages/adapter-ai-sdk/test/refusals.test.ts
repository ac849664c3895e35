import { setTimeout } from 'node:timers/promises'
import { aiSdkAgent } from '@inkfirst/adapter-ai-sdk'
import { imageBlock, png } from '@inkfirst/lab'
import { generateText, stepCountIs, streamText } from 'ai'
import { describe, expect, test } from 'vitest'
import { ANTHROPIC, CHAT, OPENAI, serve } from './providers.ts'
import { anyTool } from './setup.ts'
import { call, chatOf, long, say, screenshot, sent, start, THOUGHT } from './turns.ts'

const refuse = (message) => [{ status: 400, message }]
/** A model that takes this many tokens, and refuses more in its own words. */
const taking = (tokens, words) => (request) => (sent(request).length > tokens() * 4 ? refuse(words) : [say('ok')])

describe.each([CHAT, OPENAI])('a system prompt that fills the window of $name', (provider) => {
  test.each([
    [127_000, 1000],
    [122_000, 20_000],
  ])('once, with %i tokens beside %i, costs later turns nothing', async (prompt, earlier) => {
    let system = 'Be brief'
    const options = { window: 128_000, expectRefusals: true, more: () => ({ system }) }
    const { chat, server, turn } = await start(provider, [], options)
    await turn('my name is Bo')
    for (let n = 0; n < 4; n++) await turn(long('earlier', earlier / 4))
    system = long('found', prompt)
    expect(await turn('look it up')).toBe('ok')
    expect(sent(server.requests.at(-1))).not.toContain('is Bo')
    system = 'Be brief'
    for (let n = 0; n < 3; n++) {
      await turn(long('later', 2000))
      expect(sent(server.requests.at(-1))).toContain('is Bo')
      await chat.restart()
    }
  })

  test('at every turn is refused ever more seldom, and the turns come back once it is short', async () => {
    let system = long('rules', 6900)
    const options = { window: 8000, expectRefusals: true, more: () => ({ system }) }
    const { server, turn } = await start(provider, [], options)
    const refusedAt = []
    for (let n = 0; n < 20; n++) {
      const before = server.refusals.length
      expect(await turn(long(`turn${n}`, 100))).toBe('ok')
      if (server.refusals.length > before) refusedAt.push(n)
    }
    expect(refusedAt[0]).toBeLessThanOrEqual(10)
    expect(refusedAt.length).toBeLessThan(6)
    system = 'Be brief'
    for (let n = 0; n < 10; n++) await turn('more')
    expect(sent(server.requests.at(-1))).toContain('turn0')
  })
})

describe.each(['Range of input length should be [1, 8000]', 'Total message content is over what we take'])(
  'a refusal for size that says "%s"',
  (words) => {
    test('fails no turn of a growing chat', async () => {
      const { server, turn } = await start(
        CHAT,
        taking(() => 8000, words),
      )
      for (let n = 0; n < 24; n++) expect(await turn(long(`turn${n}`, 600))).toBe('ok')
      expect(server.requests).toHaveLength(25)
    })

    test('fails no turn of a chat of thirty times the window, nor one with a huge paste', async () => {
      let window = Infinity
      const { turn } = await start(
        CHAT,
        taking(() => window, words),
      )
      for (let n = 0; n < 6; n++) await turn(long(`turn${n}`, 40_000))
      window = 8000
      for (const message of ['one', 'two', long('paste', 50_000), 'three']) expect(await turn(message)).toBe('ok')
    })
  },
)

test('a provider that refuses everything sees few requests, none twice, and the chat loses nothing', async () => {
  const { server, turn, notices } = await start(CHAT, [[call('run')]])
  for (let n = 0; n < 6; n++) await turn(long(`turn${n}`, 2000))
  server.script = () => refuse('No.')
  const before = server.requests.length
  expect(await turn('go')).toContain('status 400')
  const tried = server.requests.slice(before).map(sent)
  expect([tried.length, new Set(tried).size]).toEqual([5, 5])
  server.script = () => [say('ok')]
  await turn('more')
  expect(sent(server.requests.at(-1))).toMatch(/turn0.*tool_calls.*"go"/)
  expect(await notices()).toEqual([expect.stringContaining('status 400')])
})

test.each(['No.', 'prompt is too long'])('a short request that gets "%s" is not sent again', async (words) => {
  const { server, turn } = await start(CHAT, () => refuse(words))
  await turn('go')
  expect(server.requests).toHaveLength(1)
})

test.each(['FORBIDDEN', 'read'])('words that a filter refuses, after "%s", block no later turn', async (message) => {
  const script = (request) => {
    if (sent(request).includes('FORBIDDEN')) return refuse('The prompt triggered the content management policy.')
    return [request.said.at(-1).text === 'read' ? call('read') : say('ok')]
  }
  const tools = { read: anyTool({ execute: () => 'FORBIDDEN' }) }
  const { chat, server, turn, notices } = await start(CHAT, script, { more: () => ({ tools }) })
  await turn('my name is Bo')
  expect(await turn(message)).toContain('status 400')
  expect(await turn('next')).toBe('ok')
  await chat.restart()
  const before = server.requests.length
  expect(await turn('last')).toBe('ok')
  expect(server.requests.slice(before).map(sent)).toEqual([expect.stringMatching(/is Bo.*left out.*next.*last/)])
  expect((await notices()).slice(1)).toEqual([expect.stringContaining('earlier turns failed on are left out')])
})

test("a tool's wide image is not refused as a request's twenty-first", async () => {
  const tools = { shoot: screenshot(2001) }
  const { turn } = await start(ANTHROPIC, [[call('shoot')]], { more: () => ({ tools }) })
  expect(await turn(Array(20).fill(imageBlock()))).toBe('ok')
})

test.each([
  ['a timer', () => setTimeout(30)],
  ['a model call of its own', (model, abortSignal) => generateText({ model, abortSignal, prompt: 'A title' })],
])('a call that awaits %s after streamText keeps every check', async (_, wait) => {
  const { settings } = await serve(ANTHROPIC, [
    [THOUGHT, call('shoot')],
    [THOUGHT, say('Done')],
  ])
  const helper = await serve(CHAT)
  const tools = { shoot: screenshot(9000) }
  let day = 0
  const { chat, turn } = await chatOf(
    aiSdkAgent(async ({ messages, abortSignal }) => {
      const system = `Day ${day}`
      const result = streamText({ ...settings, system, tools, messages, abortSignal, stopWhen: stepCountIs(3) })
      await wait(helper.settings.model, abortSignal)
      return result
    }),
  )
  expect(await turn('go')).toBe('Done')
  expect((await chat.read()).items.find(({ kind }) => kind === 'tool').attachments).toHaveLength(1)
  day++
  expect(await turn('more')).toBe('ok')
  await chat.restart()
  expect(await turn([imageBlock(png(1, 9000))])).toBe('ok')
})
