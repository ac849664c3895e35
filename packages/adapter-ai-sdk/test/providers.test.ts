import { aiSdkAgent } from '@inkfirst/adapter-ai-sdk'
import { chatCompletions, imageBlock, png } from '@inkfirst/lab'
import { generateText, stepCountIs, streamText } from 'ai'
import { describe, expect, test, vi } from 'vitest'
import { agentWith, ANTHROPIC, CHAT, OPENAI, PROVIDERS, serve, TOOLS } from './providers.ts'
import { anyTool } from './setup.ts'
import { call, chatOf, conversationOf, long, say, screenshot, sent, start, THOUGHT } from './turns.ts'

// Each server fails its test if it refuses a request, unless the test expects that.

const richReply = (provider) => [
  [...(provider.extras ?? []), THOUGHT, say('Looking'), call('run')],
  [THOUGHT, say('Done')],
]

describe.each(PROVIDERS)('$name', (provider) => {
  test('gets back all that it gave, exactly, after a restart and in a fork', async () => {
    const { chat, server, calls, turn } = await start(provider, richReply(provider))
    await turn('go')
    await chat.restart()
    await chat.host.fork(chat.id, { id: 'fork' })
    await turn('more')
    await chat.host.send('fork', { id: 'm', text: 'more' })
    await chat.host.settled('fork')
    const [, live, replayed, forked] = server.requests
    expect(conversationOf(replayed).slice(0, conversationOf(live).length)).toEqual(conversationOf(live))
    expect(forked.body).toEqual(replayed.body)
    for (const field of provider.kept) expect(sent(replayed)).toContain(field)
    expect(calls).toHaveBeenCalledTimes(3)
    expect(JSON.stringify(await chat.read())).not.toMatch(/encrypted|signature|providerData/i)
  })

  test('goes on after a denial, an empty error, an empty tool name and a tall screenshot', async () => {
    const tools = { ...TOOLS, shoot: screenshot(9000), fail: anyTool({ execute: () => Promise.reject(new Error()) }) }
    // The package for chat completions drops a call that has no name.
    const steps = ['pay', 'fail', provider === CHAT ? 'no such.tool' : '', 'shoot'].map((tool) => [THOUGHT, call(tool)])
    const { chat, turn } = await start(provider, [...steps, [THOUGHT, say('Done')]], { more: () => ({ tools }) })
    await chat.send('go')
    await chat.host.answer(chat.id, (await chat.prompt()).id, { decision: 'deny' })
    expect((await chat.host.settled(chat.id)).items.at(-1).text).toBe('Done')
    expect(await turn([imageBlock(png(1, 9000))])).toBe('ok')
    expect(tools.shoot.execute).toHaveBeenCalledOnce()
  })

  test('with no options, a chat that outgrows its window pays for one refusal, also over restarts', async () => {
    const { chat, server, turn, notices } = await start(provider, [], { window: 8000, expectRefusals: true })
    for (let n = 0; n < 24; n++) {
      if (n % 5 === 4) await chat.restart()
      expect(await turn(long(`turn${n}`, 900))).toBe('ok')
    }
    expect(server.refusals.map(({ rule }) => rule)).toEqual(['context-window'])
    expect(sent(server.requests.at(-1))).toMatch(/left out.*turn22/)
    expect(new Set(await notices())).toEqual(new Set([expect.stringContaining('Older turns')]))
  })

  test('one message of ten times the window is answered, and so is the next', async () => {
    const { server, turn } = await start(provider, [], { window: 8000, expectRefusals: true })
    expect(await turn(long('huge', 80_000))).toBe('ok')
    const refused = server.refusals.length
    expect(await turn('more')).toBe('ok')
    expect(server.refusals).toHaveLength(refused)
  })

  test('a result that overflows the window in a later step runs no tool twice and shows no text twice', async () => {
    const tools = { dump: anyTool({ execute: vi.fn(() => long('log', 12_000)) }) }
    const replies = [[THOUGHT, say('Reading'), call('dump')], [say('Done')]]
    const { chat, server, turn } = await start(provider, replies, {
      more: () => ({ tools }),
      window: 8000,
      expectRefusals: true,
    })
    await turn('go')
    expect(await chat.outline()).toEqual(expect.arrayContaining(['text: Reading', 'tool: dump', 'text: Done']))
    expect((await chat.outline()).filter((line) => !line.startsWith('notice'))).toHaveLength(5)
    expect(tools.dump.execute).toHaveBeenCalledOnce()
    expect(sent(server.requests.at(-1))).toContain('characters were left out')
  })
})

test('an app that switches providers between turns gives each its own parts back, and none of another’s', async () => {
  const providers = PROVIDERS.filter(({ name }) => !name.includes('storage'))
  const worlds = await Promise.all(
    providers.map((provider, index) =>
      serve(provider, [[...(provider.extras ?? []), { thinking: [`thought${index}`] }, say('Looking'), call('run')]]),
    ),
  )
  let now = 0
  const { turn } = await chatOf(agentWith(() => worlds[now].settings))
  for (let round = 0; round < 2; round++) for (now = 0; now < worlds.length; now++) expect(await turn('go')).toBe('ok')
  const last = worlds.map(({ server }) => sent(server.requests.at(-1)))
  expect(worlds.map(({ server }) => server.requests.length)).toEqual([3, 3, 3, 3])
  // OpenAI gets a reference to its stored reasoning.
  expect(
    last.map((body) => body.match(/thought\d|"rs_|srvtoolu/g)?.filter((each, at, all) => all.indexOf(each) === at)),
  ).toEqual([['srvtoolu', 'thought0'], ['"rs_'], ['thought2'], ['thought3']])
})

test('reasoning that has no signature goes back with its call', async () => {
  const provider = { ...CHAT, dialect: chatCompletions({ needsReasoning: true }) }
  const { turn } = await start(provider, [[THOUGHT, say('\n\n'), call('run')]])
  await turn('go')
  expect(await turn('more')).toBe('ok')
})

describe("Claude's thinking", () => {
  const thinks = () => [THOUGHT, say('ok')]
  const thoughtsIn = ({ server }) =>
    server.requests.map((request) => sent(request).split('"type":"thinking"').length - 1)

  test.each([
    ['a system prompt with the date', (day) => ({ system: `Today is day ${day}.` })],
    ['a tool’s description', (day) => ({ tools: { run: anyTool({ description: `Version ${day}` }) } })],
    ['the active tools', (day) => ({ activeTools: day ? ['run'] : ['run', 'pay'] })],
    ['what prepareStep gives', (day) => ({ prepareStep: () => ({ system: `Day ${day}` }) })],
  ])('is dropped when %s changes, with no refused request', async (_, settingsOn) => {
    let day = 0
    const world = await start(ANTHROPIC, thinks, { more: () => settingsOn(day) })
    for (day of [0, 0, 1, 1, 1]) await world.turn('go')
    expect(thoughtsIn(world)).toEqual([0, 1, 0, 1, 2])
  })

  test('is not offered to a system prompt that changes at every call, and an approved tool still runs once', async () => {
    let tick = 0
    const pay = anyTool({ needsApproval: true, execute: vi.fn(() => 'paid') })
    const { chat, server, calls, turn } = await start(ANTHROPIC, thinks, {
      more: () => ({ system: `${tick++}`, tools: { pay } }),
    })
    for (let n = 0; n < 5; n++) await turn('go')
    expect(calls).toHaveBeenCalledTimes(6)
    server.script = ({ said }) => (said.at(-1).role === 'result' ? [say('Paid')] : [THOUGHT, call('pay')])
    await chat.send('pay')
    await chat.host.answer(chat.id, (await chat.prompt()).id, { decision: 'allow' })
    expect((await chat.host.settled(chat.id)).items.slice(-3)).toMatchObject([{ text: 'paid' }, {}, { text: 'Paid' }])
    expect(pay.execute).toHaveBeenCalledOnce()
  })

  test('lasts through a denial', async () => {
    const world = await start(ANTHROPIC, [[THOUGHT, call('pay')], thinks()])
    await world.chat.send('go')
    await world.chat.host.answer(world.chat.id, (await world.chat.prompt()).id, { decision: 'deny', reason: 'No.' })
    await world.chat.host.settled(world.chat.id)
    await world.turn('more')
    expect(thoughtsIn(world)).toEqual([0, 1, 2])
  })

  test('is dropped if the app changes the messages', async () => {
    const { server, settings } = await serve(ANTHROPIC, thinks)
    const { turn } = await chatOf(
      aiSdkAgent(({ messages }) => streamText({ ...settings, messages: messages.slice(-3) })),
    )
    for (let n = 0; n < 4; n++) expect(await turn(`turn${n}`)).toBe('ok')
    expect(server.requests).toHaveLength(4)
  })
})

test("Anthropic's compaction goes back to it as it came, and to another provider as a summary", async () => {
  const claude = await serve(ANTHROPIC, [[say('First')], [{ compaction: 'The gist' }, THOUGHT, say('Second')]])
  const other = await serve(OPENAI)
  let world = claude
  const { chat, turn } = await chatOf(agentWith(() => world.settings))
  for (const message of ['one', 'two', 'three']) await turn(message)
  expect(await chat.outline()).toEqual(expect.arrayContaining(['notice: compaction', 'text: Second']))
  expect(claude.server.requests[2].body.messages[1].content.map(({ type }) => type)).toEqual([
    'compaction',
    'thinking',
    'text',
  ])
  world = other
  await turn('four')
  expect(other.server.requests[0].said.map(({ text }) => text)).toEqual(['The gist', 'Second', 'three', 'ok', 'four'])
})

test('an image that Claude would refuse is sent to a provider that takes it, with no notice', async () => {
  const { server, turn, notices } = await start(OPENAI, [])
  await turn([imageBlock(png(1, 9000))])
  expect([sent(server.requests[0]).includes('input_image'), await notices()]).toEqual([true, []])
})

test("a tool's image reaches chat completions as an image, in its own turn and in later ones", async () => {
  const { server, turn } = await start(CHAT, [[call('shoot')]], { more: () => ({ tools: { shoot: screenshot(10) } }) })
  await turn('go')
  await turn('more')
  expect(server.requests.map(({ said }) => said.some(({ text }) => text === '[image]'))).toEqual([false, true, true])
})

test('a tool that fails silently at every step still ends at the app’s stopWhen', async () => {
  const fail = anyTool({ execute: vi.fn(() => Promise.reject(new Error())) })
  const { chat, turn } = await start(ANTHROPIC, () => [call('fail')], {
    more: () => ({ tools: { fail }, stopWhen: stepCountIs(3) }),
  })
  await turn('go')
  expect(await chat.outline()).toEqual(['user: go', ...Array(3).fill('tool: fail (error)')])
})

test('model calls that the app and its tools make with the same signal are left alone', async () => {
  const { server, settings } = await serve(ANTHROPIC, [
    [THOUGHT, call('ask')],
    [THOUGHT, say('Done')],
  ])
  const helper = await serve(CHAT)
  const ask = async ({ abortSignal, messages }) =>
    (await generateText({ model: helper.settings.model, abortSignal, messages })).text
  const tools = {
    ask: anyTool({
      needsApproval: true,
      execute: (_, options) => ask({ ...options, messages: options.messages.slice(0, 1) }),
    }),
  }
  const { chat, turn } = await chatOf(
    aiSdkAgent(async ({ messages, abortSignal }) => {
      await ask({ messages: messages.slice(0, 1), abortSignal })
      return streamText({ ...settings, tools, messages, abortSignal })
    }),
  )
  await chat.send('go')
  await chat.host.answer(chat.id, (await chat.prompt()).id, { decision: 'allow' })
  await chat.host.settled(chat.id)
  await turn('more')
  expect(server.requests[2].said.map(({ text }) => text)).toEqual(['go', 'hm', 'ask', 'ok', 'hm', 'Done', 'more'])
})

describe('a request that is refused for its content', () => {
  const REFUSED = [{ status: 400, message: 'messages.1: this tool block is not welcome' }]

  test('in a later step is sent again as plain text, and later turns are not refused', async () => {
    const run = anyTool({ execute: vi.fn(() => 'found') })
    const replies = [[say('Looking'), call('run')]]
    const script = (request) => (sent(request).includes('tool_result') ? REFUSED : (replies.shift() ?? [say('Done')]))
    const { chat, server, turn } = await start(ANTHROPIC, script, { more: () => ({ tools: { run } }) })
    await turn('go')
    expect(await chat.outline()).toEqual(['user: go', 'text: Looking', 'tool: run', 'notice: info', 'text: Done'])
    await chat.restart()
    await turn('more')
    expect(server.requests).toHaveLength(4)
    expect(sent(server.requests[3])).toContain('The tool run returned: found')
    expect(run.execute).toHaveBeenCalledOnce()
  })

  test('twice fails the turn', async () => {
    const { server, turn } = await start(ANTHROPIC, () => REFUSED)
    expect(await turn([imageBlock()])).toContain('status 400')
    expect(server.requests).toHaveLength(2)
  })
})

test('an app can have old turns summarised, and goes on trimmed if that fails', async () => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {})
  const writer = await serve(CHAT, [[say('The gist')], [{ status: 401, message: 'No' }]])
  const summarize = ({ messages, abortSignal }) => generateText({ model: writer.settings.model, messages, abortSignal })
  const { chat, server, turn, notices } = await start(ANTHROPIC, () => [THOUGHT, say('ok')], {
    window: 8000,
    agent: { limits: { window: 8000 }, summarize },
  })
  for (let n = 0; writer.server.requests.length === 0; n++) await turn(long(`turn${n}`, 300))
  expect(sent(writer.server.requests[0])).toMatch(/turn0.*Summarize/)
  expect(server.requests.at(-1).said[0].text).toContain('The gist')
  expect(chat.lines().find(({ type }) => type === 'compaction').summary).toContain('The gist')
  while (writer.server.requests.length === 1) expect(await turn(long('later', 300))).toBe('ok')
  expect(await notices()).toEqual(['The conversation was compacted.', expect.stringContaining('Older turns')])
  expect(logged).toHaveBeenCalledOnce()
})

test('a window that was learnt from one model is not held against the next', async () => {
  const small = await serve(CHAT, [], { window: 4000, expectRefusals: true })
  const large = await serve(OPENAI)
  let world = small
  const { turn } = await chatOf(agentWith(() => world.settings))
  for (let n = 0; n < 6; n++) await turn(long(`turn${n}`, 900))
  expect(sent(small.server.requests.at(-1))).not.toContain('turn0')
  world = large
  await turn('more')
  expect(sent(large.server.requests[0])).toContain('turn0')
})

test('a retry is told in words while it waits', async () => {
  const { chat } = await start(ANTHROPIC, [[{ status: 400, message: 'This content is not welcome' }], ['hang']])
  const hints = []
  for await (const update of await chat.host.follow(chat.id)) {
    if (update.type === 'snapshot') await chat.host.send(chat.id, { id: 'm', content: [imageBlock()] })
    if (update.type === 'hint' && hints.push(update.hint.text)) break
  }
  expect(hints).toEqual([expect.stringContaining('Trying again with a plainer form')])
})
