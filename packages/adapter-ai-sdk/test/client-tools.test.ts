import { cpSync } from 'node:fs'
import { aiSdkAgent } from '@inkfirst/adapter-ai-sdk'
import { deferred, png, scratch, TestChat } from '@inkfirst/lab'
import { createUIMessageStream, hasToolCall, stepCountIs, streamText } from 'ai'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { z } from 'zod'
import { ANTHROPIC, CHAT, PROVIDERS, serve, watchedIfItStops } from './providers.ts'
import { anyTool, toolError } from './setup.ts'
import { call, conversationOf, say, sent, THOUGHT } from './turns.ts'

const ALLOW = { decision: 'allow' }
const result = (output) => ({ decision: 'result', output })
const resultsIn = ({ said }) => said.filter(({ role }) => role === 'result').map(({ text }) => text)
const asImage = (part) => ({ type: 'content', value: [{ mediaType: 'image/png', ...part }] })

const FORMS = {
  'a `streamText` result': (stream) => stream(),
  'a UI message stream': (stream) =>
    createUIMessageStream({ execute: ({ writer }) => writer.merge(stream().toUIMessageStream()) }),
}

/** A chat on a strict server. `locate`, `shoot` and `camera` are the client's tools, and `runs` has the server's runs. */
async function start(replies, { provider = ANTHROPIC, form = (stream) => stream(), options = {}, ...more } = {}) {
  const { server, settings } = await serve(provider, replies)
  const runs = []
  const noting = (name, fields) => anyTool({ execute: () => runs.push(name) && `${name} ran`, ...fields })
  const tools = {
    look: noting('look'),
    pay: noting('pay', { needsApproval: true }),
    locate: anyTool({}),
    camera: anyTool({ needsApproval: true }),
    shoot: anyTool({
      outputSchema: z.object({ png: z.string() }),
      toModelOutput: ({ output }) => asImage({ type: 'image-data', data: output.png }),
    }),
  }
  const fixed = { ...settings, tools, stopWhen: stepCountIs(5), maxRetries: 0, onError() {} }
  const calls = vi.fn(({ messages, abortSignal, watch }) =>
    form(() => streamText({ messages, abortSignal, ...fixed, ...watchedIfItStops(more, watch) })),
  )
  const agents = { agent: aiSdkAgent(calls, options) }
  const chat = await TestChat.create(scratch(), { agents })
  /** Another host, on the journal as a crash would leave it now. */
  const afterCrash = () => {
    const home = scratch()
    cpSync(chat.file, chat.file.replace(chat.home, home))
    return new TestChat(home, { agents })
  }
  await chat.send('go')
  return { server, tools, runs, calls, chat, afterCrash }
}

const openPrompts = async (chat) => (await chat.read()).state.open.filter(({ kind }) => kind === 'prompt')
const callsOf = async (chat) => (await chat.read()).items.filter(({ kind }) => kind === 'tool')

/** Waits for the prompt about a tool that this answer fits, and answers it. */
async function answer(chat, tool, given) {
  const kind = { allow: 'approval', result: 'tool' }[given.decision]
  const find = async () =>
    (await openPrompts(chat)).find(({ prompt }) => prompt.tool === tool && prompt.kind === (kind ?? prompt.kind))
  await chat.until(find)
  await chat.host.answer(chat.id, (await find()).id, given)
}

async function answerLater(chat, tool, given) {
  await chat.prompt()
  await chat.restart()
  await answer(chat, tool, given)
}

const HOSTS = [
  ['the host that asked', answer],
  ['a later host', answerLater],
]

describe.each(Object.entries(FORMS))('from %s', (_, form) => {
  test('a call of a tool with no execute is a durable prompt, and its output goes to the model', async () => {
    const { chat, server, calls } = await start([[{ tool: 'locate', input: { exact: true }, id: 'here' }]], { form })
    expect(await chat.prompt()).toMatchObject({
      key: 'here',
      durable: true,
      prompt: { kind: 'tool', tool: 'locate', input: { exact: true } },
    })
    await answerLater(chat, 'locate', result({ city: 'Oslo' }))
    await chat.shows('text: ok')
    expect(resultsIn(server.requests[1])).toEqual(['{"city":"Oslo"}'])
    expect(calls).toHaveBeenCalledTimes(2)
  })

  describe.each(PROVIDERS)('$name', (provider) => {
    test.each(HOSTS)(
      'a step of every kind of call, answered in %s, is sent as later turns replay it',
      async (_, give) => {
        const step = [THOUGHT, say('First this.'), ...['pay', 'shoot', 'look', 'camera', 'locate'].map(call)]
        const { chat, server, runs } = await start([step, [THOUGHT, call('shoot'), call('look')]], { provider, form })
        const shot = { png: png(2, 2).toString('base64') }
        await chat.prompt()
        expect((await openPrompts(chat)).map(({ prompt }) => `${prompt.kind} ${prompt.tool}`)).toEqual([
          'approval pay',
          'tool shoot',
          'approval camera',
          'tool locate',
        ])
        await give(chat, 'shoot', result(shot))
        await give(chat, 'camera', ALLOW)
        await give(chat, 'locate', { decision: 'result', errorText: 'No signal.' })
        await give(chat, 'pay', ALLOW)
        await chat.shows('prompt: Run camera in the client. (open)')
        expect(runs).toEqual(['look'])
        await give(chat, 'camera', result(7))
        await chat.until(() => runs.length === 3)
        await give(chat, 'shoot', result(shot))
        await chat.shows('text: ok')
        await chat.turn('more')

        expect(runs).toEqual(['look', 'pay', 'look'])
        expect((await callsOf(chat)).slice(0, 5)).toMatchObject([
          { text: 'pay ran' },
          { status: 'done', output: shot, attachments: [{ type: 'image' }] },
          { text: 'look ran' },
          { status: 'done', output: 7 },
          { status: 'error', text: 'No signal.' },
        ])
        const [, second, third, replayed] = server.requests.map(conversationOf)
        expect([server.requests.length, server.refusals]).toEqual([4, []])
        expect([replayed.slice(0, second.length), replayed.slice(0, third.length)]).toEqual([second, third])
      },
    )
  })

  test('a reply that was cut off asks nobody, and its calls get errors', async () => {
    const { chat } = await start([[call('locate'), call('look'), call('camera'), { stopReason: 'max_tokens' }]], {
      form,
    })
    await chat.status('idle')
    expect((await callsOf(chat)).map(({ status }) => status)).toEqual(['error', 'error', 'error'])
    expect(chat.types().filter((type) => type.endsWith('prompt'))).toEqual([])
  })

  test('a call that `stopWhen` stops at ends the turn, and a call of another tool does not', async () => {
    const stopWhen = [stepCountIs(5), hasToolCall('shoot')]
    const { chat, server } = await start([[call('locate')], [call('shoot')]], { form, stopWhen })
    await answer(chat, 'locate', result('Oslo'))
    await chat.status('idle')
    expect([(await chat.outline()).at(-1), server.requests.length]).toEqual(['tool: shoot (error)', 2])
    await chat.turn('more')
    expect(server.refusals).toEqual([])
  })

  test.each(HOSTS)("`stopWhen` counts the client's steps too, when the last is answered in %s", async (_, give) => {
    const replies = [[call('locate')], [call('look')], [call('locate')], [call('locate')]]
    const { chat, server } = await start(replies, { form, stopWhen: stepCountIs(3) })
    await answer(chat, 'locate', result('Oslo'))
    await give(chat, 'locate', result('Bergen'))
    await chat.status('idle')
    expect((await callsOf(chat)).map(({ text }) => text)).toEqual(['Oslo', 'look ran', 'Bergen'])
    expect(server.requests).toHaveLength(3)
  })

  test('with no `stopWhen`, the turn goes on after each output', async () => {
    const { chat } = await start([[call('locate')], [call('locate')]], { form, stopWhen: undefined })
    for (const city of ['Oslo', 'Bergen']) await answer(chat, 'locate', result(city))
    expect((await chat.status('idle')).items.at(-1).text).toBe('ok')
  })
})

test('an invalid call, and a call of a tool that does not exist, wait for no client', async () => {
  const tools = { locate: anyTool({ inputSchema: z.object({ exact: z.boolean() }) }) }
  const { chat } = await start([[call('locate'), call('unknown')]], { tools })
  await chat.status('idle')
  expect((await chat.outline()).slice(1)).toEqual(['tool: locate (error)', 'tool: unknown (error)', 'text: ok'])
})

test('the calls of a stream that no SDK call made are a client’s if the options have their tools', async () => {
  const chunks = [
    [{ type: 'tool-input-available', toolCallId: 'one', toolName: 'locate', input: {} }],
    [{ type: 'data-done', data: true }],
  ]
  const form = () => ReadableStream.from(chunks.shift())
  const { chat } = await start([], { form, options: { tools: { locate: anyTool({}) } } })
  await answer(chat, 'locate', result('Oslo'))
  await chat.status('idle')
  expect([await callsOf(chat), chunks]).toMatchObject([[{ status: 'done', text: 'Oslo' }], []])
})

test('an output is taken after a crash and a week', async () => {
  const { chat, afterCrash, server } = await start([[THOUGHT, call('locate')]])
  await chat.prompt()
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 7 * 24 * 3600_000, shouldAdvanceTime: true })
  onTestFinished(() => void vi.useRealTimers())
  const later = afterCrash()
  await answer(later, 'locate', result(undefined))
  await later.shows('text: ok')
  expect([resultsIn(server.requests[1]), server.refusals]).toEqual([['null'], []])
})

test('a later host runs `call` once more to find a tool’s schema, unless the options have the tool', async () => {
  const count = async (options) => {
    const { chat, calls, server } = await start([[call('shoot')]], { options })
    await answerLater(chat, 'shoot', result({}))
    await chat.shows('text: ok')
    expect(resultsIn(server.requests[1])).toEqual([expect.stringContaining('not valid')])
    return calls.mock.calls.length
  }
  const tools = { shoot: anyTool({ outputSchema: z.object({ png: z.string() }) }) }
  expect([await count({}), await count({ tools })]).toEqual([3, 2])
})

test('the run that finds the tools sends no request, also if `call` returns after its first step has begun', async () => {
  let begun
  const form = async (stream) => {
    begun = deferred()
    const started = stream()
    await begun.promise
    return started
  }
  const experimental_onStepStart = () => void setImmediate(() => begun.resolve())
  const { chat, server } = await start([[call('shoot')]], { form, experimental_onStepStart })
  await answerLater(chat, 'shoot', result({ png: png(2, 2).toString('base64') }))
  await chat.shows('text: ok')
  expect([server.requests.length, (await callsOf(chat))[0].attachments]).toMatchObject([2, [{ type: 'image' }]])
})

test('with `continues: false` the session that asked takes the answers, and the prompt ends with its host', async () => {
  const { chat } = await start([[call('camera')], [call('locate')]], { options: { continues: false } })
  await answer(chat, 'camera', ALLOW)
  await answer(chat, 'camera', result('A cat'))
  await chat.shows('prompt: Run locate in the client. (open)')
  await chat.restart()
  await chat.status('idle')
  expect(await callsOf(chat)).toMatchObject([{ status: 'done', text: 'A cat' }, { status: 'interrupted' }])
})

test.each(HOSTS)('a call that is denied in %s is never run, and the model is told why', async (_, give) => {
  const { chat, server } = await start([[call('camera'), call('locate')]])
  await give(chat, 'camera', { decision: 'deny', reason: 'Not now.' })
  await give(chat, 'locate', { decision: 'deny' })
  await chat.shows('text: ok')
  expect(resultsIn(server.requests[1])).toEqual(['The user denied this call. Not now.', 'The user denied this call.'])
  expect(await chat.outline()).not.toContain('prompt: Run camera in the client.')
})

test('a grant answers the approval of a client’s tool, and never its call', async () => {
  const { chat } = await start([[call('camera')], [call('camera')]])
  await answer(chat, 'camera', { ...ALLOW, forChat: true })
  await answer(chat, 'camera', result('one'))
  await answer(chat, 'camera', result('two'))
  await chat.shows('text: ok')
  expect((await callsOf(chat)).map(({ text }) => text)).toEqual(['one', 'two'])
})

describe("a client's output", () => {
  test.each(HOSTS)('becomes the call’s error in %s, if the schema or `toModelOutput` refuses it', async (_, give) => {
    const tools = {
      shoot: anyTool({ outputSchema: z.object({ png: z.string() }) }),
      locate: anyTool({ toModelOutput: () => Promise.reject(new Error('No such place.')) }),
    }
    const { chat, server } = await start([[call('shoot'), call('locate')]], { tools })
    await give(chat, 'shoot', result({ png: 5 }))
    await give(chat, 'locate', result('Atlantis'))
    await chat.shows('text: ok')
    expect((await callsOf(chat)).map(({ status }) => status)).toEqual(['error', 'error'])
    expect(resultsIn(server.requests[1])).toEqual([
      expect.stringMatching(/not valid.*png/s),
      toolError('No such place.'),
    ])
  })

  test.each([
    ['image-url', 'url'],
    ['file-url', 'url'],
    ['image-data', 'data'],
  ])('is not downloaded when `toModelOutput` makes it an %s', async (type, field) => {
    const download = vi.fn(async (files) => files.map(() => null))
    const tools = {
      shoot: anyTool({ toModelOutput: ({ output }) => asImage({ type, [field]: output }) }),
      pay: anyTool({ needsApproval: true, execute: () => 'paid' }),
    }
    const settings = { provider: CHAT, tools, experimental_download: download }
    const { chat, server } = await start([[call('shoot'), call('pay')]], settings)
    await answer(chat, 'shoot', result('https://files.invalid/shot.png'))
    await answer(chat, 'pay', ALLOW)
    await chat.shows('text: ok')
    await chat.turn('more')
    expect(download.mock.calls.flat(2)).toEqual([])
    expect(resultsIn(server.requests[2])[0]).toMatch(/not opened|not base64/)
  })

  test('can be a screenshot of megabytes as a data URL, which the state and the page leave out', async () => {
    const image = Buffer.concat([png(2, 2), Buffer.alloc(2_000_000)]).toString('base64')
    const shot = { png: `data:image/png;base64,${image}` }
    const { chat, server } = await start([[call('shoot'), call('locate')]])
    await answer(chat, 'shoot', result(shot))
    expect(JSON.stringify(await chat.read()).length).toBeLessThan(10_000)
    await answerLater(chat, 'locate', result('Oslo'))
    await chat.shows('text: ok')
    expect(sent(server.requests[1]).includes(`"data":"${image}"`)).toBe(true)
    const { id } = (await callsOf(chat))[0]
    expect((await chat.host.item(chat.id, id)).output.png === shot.png).toBe(true)
  })
})

describe.each(PROVIDERS)('$name', (provider) => {
  const ENDINGS = {
    Stop: async (chat) => {
      await chat.stop()
      await chat.status('idle')
      await chat.send('next')
    },
    'Stop in a later host': async (chat) => {
      await chat.restart()
      await ENDINGS.Stop(chat)
    },
    'a message that dismisses them': (chat) => chat.host.send(chat.id, { id: 'next', text: 'next', dismiss: true }),
  }
  const halfAnswered = async () => {
    const world = await start([[THOUGHT, call('locate'), call('shoot'), call('pay')]], { provider })
    await answer(world.chat, 'locate', result({ city: 'Oslo' }))
    return world
  }

  test.each(Object.entries(ENDINGS))('is told the output that was given before %s', async (_, end) => {
    const { chat, server, runs } = await halfAnswered()
    await end(chat)
    await chat.shows('text: ok')
    expect((await callsOf(chat))[0]).toMatchObject({ status: 'done', output: { city: 'Oslo' } })
    expect(resultsIn(server.requests[1])).toEqual([
      expect.stringContaining('Oslo'),
      expect.stringMatching(/interrupted|gave no result/),
      expect.stringMatching(/interrupted|did not run/),
    ])
    expect([runs, server.refusals]).toEqual([[], []])
  })

  test('goes on in a fork of a chat that waits, and after a rewind to the middle of its step', async () => {
    const { chat, server } = await halfAnswered()
    const { id } = await chat.prompt()
    await chat.host.fork(chat.id, { id: 'fork' })
    await chat.host.send('fork', { id: 'm', text: 'more' })
    await chat.host.settled('fork')
    expect(resultsIn(server.requests[1])[0]).toContain('Oslo')
    await chat.stop()
    await chat.status('idle')
    await chat.host.rewind(chat.id, id)
    await chat.turn('more')
    expect([server.requests.length, server.refusals]).toEqual([3, []])
  })
})
