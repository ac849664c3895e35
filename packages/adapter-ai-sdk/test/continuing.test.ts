import { cpSync } from 'node:fs'
import { deferred, scratch, TestChat } from '@inkfirst/lab'
import { simulateReadableStream, tool } from 'ai'
import { MockLanguageModelV3 } from 'ai/test'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { z } from 'zod'
import { agentWith, ANTHROPIC, CHAT, PROVIDERS, serve } from './providers.ts'
import { anyTool } from './setup.ts'

const WEEK_MS = 7 * 24 * 3600_000
const call = (tool, input = {}, id?) => ({ tool, input, id })
const say = (...text) => ({ text })
const THINK = { thinking: ['hm'] }
const ALLOW = { decision: 'allow' }
const saidIn = ({ said }, role) => said.filter((block) => block.role === role).map(({ text }) => text)

/** A chat on a strict server. `runs` has each run of a tool, and `settings` can be changed between calls. */
async function start(provider, replies, options = {}) {
  const { server, settings } = await serve(provider, replies)
  const runs = []
  const noting = (name, fields = {}) =>
    anyTool({ execute: (input) => runs.push([name, input]) && `${name} ran`, ...fields })
  settings.tools = {
    look: noting('look'),
    pay: noting('pay', { needsApproval: true }),
    send: noting('send', { needsApproval: true }),
  }
  const agents = { agent: agentWith(() => settings, options) }
  const chat = await TestChat.create(scratch(), { agents })
  /** Another host, on the journal as a crash would leave it now. */
  const afterCrash = () => {
    const home = scratch()
    cpSync(chat.file, chat.file.replace(chat.home, home))
    return new TestChat(home, { agents })
  }
  return { server, settings, runs, noting, chat, afterCrash }
}

const promptsOf = async (chat) => (await chat.status('waiting')).state.open.filter(({ kind }) => kind === 'prompt')

/** Sends, and answers the one prompt in a later host. `meanwhile` runs while no host does. */
async function allowLater(chat, meanwhile = () => {}) {
  await chat.send('go')
  const { id } = await chat.prompt()
  meanwhile()
  await chat.restart()
  await chat.host.answer(chat.id, id, ALLOW)
  return chat.status('idle')
}

describe.each(PROVIDERS)('$name', (provider) => {
  test('a reply that a drain cuts goes on, runs no tool again, and is accepted in later turns', async () => {
    const { chat, server, runs } = await start(provider, [
      [THINK, call('look')],
      [THINK, say('one ', 'two '), 'hang'],
      [THINK, say('three')],
    ])
    await chat.send('go')
    await chat.shows('text: one two  (open)')
    await chat.handOver()
    await chat.shows('text: three')
    await chat.turn('next')
    expect((await chat.outline()).filter((line) => !line.startsWith('thinking'))).toEqual([
      'user: go',
      'tool: look',
      'text: one two ',
      'text: three',
      'user: next',
      'text: ok',
    ])
    expect(saidIn(server.requests[3], 'assistant').filter((text) => text !== 'hm')).toEqual(['one two ', 'three'])
    expect([runs.length, server.requests.length, server.refusals]).toEqual([1, 4, []])
  })

  test("a step's approvals outlive a crash and a week, and the model is sent what it would have been without them", async () => {
    const step = [
      THINK,
      say('First this.'),
      call('pay', { sum: 1 }),
      call('look'),
      call('send'),
      call('pay', { sum: 2 }),
    ]
    const { chat, server, runs, afterCrash } = await start(provider, [step])
    await chat.send('go')
    const prompts = await promptsOf(chat)
    expect([prompts.length, runs.splice(0)]).toEqual([3, [['look', {}]]])
    const answers = [ALLOW, { decision: 'deny', reason: 'Not now.' }, ALLOW]

    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + WEEK_MS, shouldAdvanceTime: true })
    onTestFinished(() => void vi.useRealTimers())
    const later = afterCrash()
    for (const [index, { id }] of prompts.entries()) {
      expect(runs).toEqual([])
      await later.restart()
      await later.host.answer(later.id, id, answers[index])
    }
    await later.shows('text: ok')
    expect(runs).toEqual([
      ['pay', { sum: 1 }],
      ['pay', { sum: 2 }],
    ])

    for (const [index, { id }] of prompts.entries()) await chat.host.answer(chat.id, id, answers[index])
    await chat.shows('text: ok')
    const [, continued, live] = server.requests
    expect(saidIn(continued, 'result').sort()).toEqual(saidIn(live, 'result').sort())
    for (const kept of provider.kept)
      expect(JSON.stringify(continued.body).includes(kept), kept).toBe(JSON.stringify(live.body).includes(kept))
    expect(await later.outline()).toEqual(await chat.outline())

    await later.turn('next')
    expect([server.requests.length, server.refusals]).toEqual([4, []])
  })
})

describe('after a crash in mid-reply', () => {
  const crashed = async (options) => {
    const { chat, afterCrash } = await start(ANTHROPIC, [[say('one '), 'hang'], [say('two')]], options)
    await chat.send('go')
    await chat.shows('text: one  (open)')
    return afterCrash()
  }

  test('the turn goes on when a caller asks', async () => {
    const chat = await crashed()
    expect((await chat.status('idle')).items.at(-1)).toMatchObject({ reason: 'interrupted' })
    await chat.host.continue(chat.id)
    await chat.shows('text: two')
    expect((await chat.outline()).at(-1)).toBe('text: two')
  })

  test("the turn goes on by itself with `continues: 'always'`", async () => {
    const chat = await crashed({ continues: 'always' })
    await expect.poll(() => chat.outline()).toEqual(['user: go', 'text: one ', 'text: two'])
  })
})

describe('a tool whose call the host has not taken yet', () => {
  /** The stream stalls before the call, while the SDK runs on. */
  async function stalled() {
    const { settings, runs } = await start(ANTHROPIC, [[say('Wait.'), call('look')]])
    const [reached, resumed] = [deferred(), deferred()]
    settings.experimental_onToolCallStart = () => void setImmediate(reached.resolve)
    const events = []
    const sink = { emit: (event) => events.push(event), hint() {}, ready: () => resumed.promise }
    const session = agentWith(() => settings).start({ cwd: '.', options: {}, history: async () => [], sink })
    onTestFinished(() => session.kill())
    session.send('one', [{ type: 'text', text: 'go' }])
    await reached.promise
    return { session, runs, resumed, types: () => events.map(({ type }) => type) }
  }

  test('waits for that', async () => {
    const { runs, resumed, types } = await stalled()
    expect([runs, types().includes('tool_call')]).toEqual([[], false])
    resumed.resolve()
    await expect.poll(types).toContain('turn_end')
    expect(runs).toHaveLength(1)
  })

  test('never runs if the session ends first', async () => {
    const { session, runs, resumed } = await stalled()
    const ended = session.interrupt()
    resumed.resolve()
    await ended
    expect(runs).toEqual([])
  })
})

describe('an approval that is answered in a later host', () => {
  test('is not asked before a slow tool of its step has finished', async () => {
    const { chat, settings } = await start(ANTHROPIC, [[call('pay'), call('slow')]])
    const [begun, gate] = [deferred(), deferred()]
    settings.tools.slow = anyTool({
      execute: () => {
        begun.resolve()
        return gate.promise
      },
    })
    await chat.send('go')
    await begun.promise
    gate.resolve('over')
    await chat.prompt()
    expect((await chat.outline()).slice(1)).toEqual(['tool: pay (open)', 'tool: slow', 'prompt: Allow pay? (open)'])
    expect(chat.types().lastIndexOf('user')).toBeLessThan(chat.types().indexOf('prompt'))
  })

  test('holds back a call of its step that a standing grant allows, and then runs both', async () => {
    const { chat, runs } = await start(ANTHROPIC, [[call('pay', { sum: 1 })], [call('pay', { sum: 2 }), call('send')]])
    await chat.send('go')
    await chat.host.answer(chat.id, (await chat.prompt()).id, { decision: 'allow', forChat: true })
    await chat.shows('prompt: Allow send? (open)')
    await chat.restart()
    expect(runs).toHaveLength(1)
    await chat.host.answer(chat.id, (await chat.prompt()).id, ALLOW)
    await chat.shows('text: ok')
    expect(runs).toEqual([
      ['pay', { sum: 1 }],
      ['pay', { sum: 2 }],
      ['send', {}],
    ])
  })

  test("keeps the SDK's signature, a schema's changes to the input, and the tool's own form of its result", async () => {
    const { chat, settings, runs, server } = await start(ANTHROPIC, [[THINK, call('pay', { sum: 2 })]])
    settings.experimental_toolApprovalSecret = 'the secret of all hosts'
    settings.tools.pay = tool({
      inputSchema: z.object({ sum: z.number().transform((sum) => sum * 100), unit: z.string().default('cents') }),
      needsApproval: true,
      execute: (input) => runs.push(input),
      toModelOutput: () => ({ type: 'text', value: 'Paid.' }),
    })
    const { items } = await allowLater(chat)
    expect(runs).toEqual([{ sum: 200, unit: 'cents' }])
    expect(items.find(({ kind }) => kind === 'tool')).toMatchObject({ input: runs[0], text: 'Paid.' })
    await chat.turn('next')
    expect([server.requests.length, server.refusals]).toEqual([3, []])
    expect(JSON.stringify(server.requests[2].body)).toContain('"thinking":"hm"')
  })

  test('runs its whole input, though the history has it shortened and under another id', async () => {
    const input = { text: 'word '.repeat(5000) }
    const replies = [[call('look', {}, 'call_0')], [call('pay', input, 'call_0')]]
    const { chat, runs, server } = await start(CHAT, replies, { limits: { window: 4000 } })
    await allowLater(chat)
    expect(runs).toEqual([
      ['look', {}],
      ['pay', input],
    ])
    expect([saidIn(server.requests.at(-1), 'result'), server.refusals]).toEqual([['look ran', 'pay ran'], []])
  })

  test('runs once if the system prompt has changed, which the thinking before it was signed for', async () => {
    const { chat, settings, runs, server } = await start(ANTHROPIC, [[THINK, call('pay')]])
    const { items } = await allowLater(chat, () => (settings.system = 'It is a week later.'))
    expect([items.at(-1).text, runs.length, server.refusals]).toEqual(['ok', 1, []])
  })

  test.each([
    ['is gone', () => undefined],
    [
      'takes other input',
      (noting) => noting('pay', { needsApproval: true, inputSchema: z.object({ euros: z.number() }) }),
    ],
  ])('runs nothing, and the model goes on, if its tool %s by then', async (_, changed) => {
    const { chat, settings, runs, noting, server } = await start(ANTHROPIC, [[THINK, call('pay', { sum: 1 })]])
    await allowLater(
      chat,
      () => (settings.tools = { ...(changed(noting) && { pay: changed(noting) }), look: noting('look') }),
    )
    expect((await chat.outline()).slice(2)).toEqual(['tool: pay (error)', 'prompt: Allow pay?', 'text: ok'])
    expect([runs, server.refusals]).toEqual([[], []])
  })

  test('reaches the provider under its own id, if the provider runs the tool', async () => {
    const { chat, settings } = await start(ANTHROPIC, [])
    const remote = { toolCallId: 'remote', toolName: 'mcp.search', providerExecuted: true, dynamic: true }
    const finish = { type: 'finish', finishReason: { unified: 'stop' }, usage: { inputTokens: {}, outputTokens: {} } }
    const replies = [
      [
        { type: 'tool-call', ...remote, input: '{"for":"rain"}' },
        { type: 'tool-approval-request', approvalId: 'mcpr_1', toolCallId: 'remote' },
        finish,
      ],
      [{ type: 'tool-result', ...remote, result: 'wet' }, finish],
    ]
    settings.model = new MockLanguageModelV3({
      doStream: async () => ({ stream: simulateReadableStream({ chunks: replies.shift() }) }),
    })
    const { items } = await allowLater(chat)
    expect(settings.model.doStreamCalls[1].prompt.slice(1)).toMatchObject([
      { content: [{ toolCallId: 'remote', toolName: 'mcp.search', input: { for: 'rain' }, providerExecuted: true }] },
      { content: [{ type: 'tool-approval-response', approvalId: 'mcpr_1', approved: true }] },
    ])
    expect(items[1]).toMatchObject({ kind: 'tool', status: 'done', text: 'wet' })
  })

  test('can be followed by another round', async () => {
    const { chat, runs } = await start(ANTHROPIC, [
      [THINK, call('pay')],
      [THINK, call('send')],
    ])
    await chat.send('go')
    for (const name of ['pay', 'send']) {
      await chat.shows(`prompt: Allow ${name}? (open)`)
      await chat.restart()
      await chat.host.answer(chat.id, (await chat.prompt()).id, ALLOW)
    }
    await chat.shows('text: ok')
    expect(runs.map(([name]) => name)).toEqual(['pay', 'send'])
  })
})

test('an approval is for the session that asked it if `continues` is false', async () => {
  const { chat, runs } = await start(ANTHROPIC, [[call('pay', { sum: 1 })]], { continues: false })
  await chat.send('go')
  const { id, durable } = await chat.prompt()
  await chat.host.answer(chat.id, id, ALLOW)
  await chat.shows('text: ok')
  expect([durable, runs]).toEqual([undefined, [['pay', { sum: 1 }]]])
})

test.each([
  ['runs with it', 0, [['pay', { on: new Date('2027-01-01') }]]],
  ['runs nothing if the schema now makes another', WEEK_MS, []],
])('an approval whose schema makes a `Date` outlives its host, and %s', async (_, shift, expected) => {
  const { chat, settings, noting, runs, server } = await start(ANTHROPIC, [[THINK, call('pay', { on: '2027-01-01' })]])
  const payAfter = (ms) => {
    const inputSchema = z.object({ on: z.iso.date().transform((on) => new Date(Date.parse(on) + ms)) })
    settings.tools.pay = noting('pay', { needsApproval: true, inputSchema })
  }
  payAfter(0)
  const { items } = await allowLater(chat, () => payAfter(shift))
  expect([runs, server.refusals]).toEqual([expected, []])
  expect(items.find(({ kind }) => kind === 'tool').status).toBe(shift ? 'error' : 'done')
})
