import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { imageBlock, inOrder, isAlive, lastInput, png, Puppet, scratch, TestChat } from '@inkfirst/lab'
import { describe, expect, test } from 'vitest'
import { claudeImporter } from '../../src/importer/index.ts'
import { claudeAgent } from '../../src/agent/agent.ts'
import { bash, world } from './world.ts'

// The real Claude Code, against a scripted model that refuses what the real one does.

const lastSent = (model) => JSON.stringify(model.requests.at(-1).body.messages)
const times = (text: string, word: string) => text.split(word).length - 1
const hook = (command: string, matcher?: string) => [{ matcher, hooks: [{ type: 'command', command }] }]

/** A chat in which another agent had these turns, and that Claude now has. */
async function inherited({ env }, turns) {
  const other = new Puppet()
  const chat = await TestChat.create(scratch(), { agents: { other, claude: claudeAgent({ env }) } })
  for (const [index, events] of turns.entries()) {
    await chat.send(`question ${index}.`)
    await chat.until(() => other.sent.length > index)
    other.session.emit(...events, { type: 'turn_end', outcome: 'done' })
    await chat.status('idle')
  }
  await chat.host.update(chat.id, { agent: 'claude' })
  return chat
}
const longTurns = (count: number) =>
  Array.from({ length: count }, () => [{ type: 'text', text: 'word '.repeat(16_000) }])

describe('a session that is rebuilt', () => {
  test('is taken first time, though the last one thought', async () => {
    const thoughts = [{ thinking: ['Hm.'] }, { thinking: [] }, { redactedThinking: 'x' }]
    const { chat, said, loseSession } = await world([
      [...thoughts, bash('echo one')],
      [...thoughts, { text: ['A.'] }],
    ])
    await chat.turn('one')
    await loseSession()
    await chat.turn('two')
    expect(said('assistant')).toEqual(['A.'])
    expect(said('result')).toEqual(['one'])
  })

  test("is taken first time, whatever another agent's tools were called or returned", async () => {
    const place = await world()
    const chat = await inherited(place, [
      [
        { type: 'tool_call', key: 'a b|c', name: '', input: {} },
        { type: 'tool_result', key: 'a b|c', content: [], isError: true },
        { type: 'tool_call', key: 'shot', name: 'browser.shot', input: {} },
        { type: 'tool_result', key: 'shot', content: [imageBlock(png(10, 9000))] },
      ],
    ])
    expect((await chat.turn('go')).items.slice(-2)).toMatchObject([
      { text: expect.stringContaining('9000') },
      { text: 'ok' },
    ])
    expect(place.said('result')).toHaveLength(2)
  })

  test('fits a chat of three times its window without compacting, and says so before the reply', async () => {
    const place = await world([], {}, { window: 100_000 })
    const chat = await inherited(place, longTurns(15))
    const { items } = await chat.turn('go')
    expect(items.slice(-2)).toMatchObject([{ text: expect.stringContaining('Older turns') }, { text: 'ok' }])
    expect(place.model.requests).toHaveLength(1)
    expect(place.said('user')).toContain('question 14.')
    expect(place.said('user')).not.toContain('question 0.')
  })

  test('has the same chat whole on a model with a million tokens', async () => {
    const place = await world()
    const chat = await inherited(place, longTurns(15))
    const { items, state } = await chat.turn('go')
    expect(items.filter(({ kind }) => kind === 'notice')).toEqual([])
    expect(state.context.window).toBe(1_000_000)
    expect(place.said('user')).toContain('question 0.')
  })

  test.each(['its journal', 'an import'])('has all that only the model was given, from %s', async (source) => {
    const place = await world([], {}, { env: { ENABLE_TOOL_SEARCH: 'true' } })
    const { home, env, model, setSettings, loseSession } = place
    const skill = join(env.CLAUDE_CONFIG_DIR, 'skills', 'greet')
    mkdirSync(skill, { recursive: true })
    writeFileSync(join(skill, 'SKILL.md'), '---\nname: greet\ndescription: Greets\n---\nSKILL_TEXT')
    writeFileSync(join(home, 'note.txt'), 'FILE_TEXT')
    const added = { hookSpecificOutput: { hookEventName: 'PostToolUse', additionalContext: 'HOOK_TEXT' } }
    setSettings({ hooks: { PostToolUse: hook(`echo '${JSON.stringify(added)}'`, 'ToolSearch') } })
    const main = inOrder(
      [{ tool: 'Skill', input: { skill: 'greet' } }],
      [{ tool: 'ToolSearch', input: { query: 'select:WebFetch' } }],
      [{ tool: 'Agent', input: { description: 'look', prompt: 'Subtask', subagent_type: 'general-purpose' } }],
      [{ text: ['Started.'] }],
      [{ text: ['It reported.'] }],
    )
    const wait = () => place.chat.until(() => place.chat.types().includes('turn_end'))
    model.script = (request) =>
      lastInput(request).text === 'Subtask' ? [{ wait: wait() }, { text: ['REPORT_TEXT'] }] : main(request)
    let { chat } = place
    await chat.turn('see @note.txt')
    expect((await chat.outline()).join()).not.toMatch(/(SKILL|FILE|HOOK)_TEXT/)

    if (source === 'an import') {
      const projects = join(env.CLAUDE_CONFIG_DIR, 'projects')
      const own = readdirSync(projects, { recursive: true }).find((name) => name.endsWith('19cf1257.jsonl'))
      const copy = join(scratch(), 'old.jsonl')
      writeFileSync(copy, readFileSync(join(projects, own), 'utf8').replaceAll('19cf1257', '00000000'))
      const options = {
        agents: { claude: claudeAgent({ env }) },
        importers: [claudeImporter({ configDir: scratch() })],
      }
      const importing = new TestChat(scratch(), options)
      const { id } = (await importing.host.import([copy])[Symbol.asyncIterator]().next()).value
      await importing.host.close()
      chat = new TestChat(importing.home, options, id)
    } else await loseSession()
    await chat.turn('next')

    const sent = lastSent(model)
    const inTurn = [
      'FILE_TEXT',
      '"name":"Skill"',
      'SKILL_TEXT',
      '"type":"tool_reference"',
      'HOOK_TEXT',
      '"name":"Agent"',
    ]
    const words = [...inTurn, 'Started.', 'NOT USER INPUT', 'REPORT_TEXT', 'It reported.']
    expect(words.map((word) => times(sent, word))).toEqual(words.map(() => 1))
    expect(words.toSorted((a, b) => sent.indexOf(a) - sent.indexOf(b))).toEqual(words)
    expect(model.requests.at(-1).body.tools.map(({ name }) => name)).toContain('WebFetch')
  })

  test('is taken when a tool that was loaded is gone', async () => {
    const place = await world([], {}, { env: { ENABLE_TOOL_SEARCH: 'true' } })
    const text = JSON.stringify({ type: 'tool_reference', tool_name: 'mcp__gone__look' })
    const chat = await inherited(place, [
      [
        { type: 'tool_call', key: 'a', name: 'ToolSearch', input: {} },
        { type: 'tool_result', key: 'a', content: [{ type: 'text', text }] },
      ],
    ])
    expect((await chat.turn('go')).items.at(-1).text).toBe('ok')
    expect(lastSent(place.model)).not.toContain('"type":"tool_reference"')
  })

  test("has a skill's text that a compaction kept", async () => {
    const replies = [[{ tool: 'Skill', input: { skill: 'greet' } }], [{ text: ['A.'] }], [{ text: ['B.'] }]]
    const { env, chat, model, loseSession } = await world([...replies, [{ text: ['<summary>We spoke.</summary>'] }]])
    mkdirSync(join(env.CLAUDE_CONFIG_DIR, 'skills', 'greet'), { recursive: true })
    writeFileSync(join(env.CLAUDE_CONFIG_DIR, 'skills', 'greet', 'SKILL.md'), 'Greets\n\nSKILL_TEXT')
    for (const text of ['one', 'two', '/compact']) await chat.turn(text)
    await loseSession()
    await chat.turn('three')
    expect(['We spoke.', 'SKILL_TEXT'].map((word) => times(lastSent(model), word))).toEqual([1, 1])
  })
})

test.each([
  ['in mid-text', [{ text: ['Half'] }, 'hang'], 'text: Half (open)'],
  ['at an approval', [bash('touch a')], 'tool: Bash (open)'],
])("after a Stop %s, the chat goes on in Claude's own session", async (_, reply, shown) => {
  const { chat, sessions } = await world([reply])
  await chat.send('go')
  await chat.shows(shown)
  await chat.stop()
  await chat.turn('next')
  expect(sessions()).toBe(1)
  expect(chat.types().filter((type) => type === 'session')).toHaveLength(2)
})

test('a tall image in a message reaches the model, scaled down', async () => {
  const { chat, said, notices } = await world()
  await chat.host.send(chat.id, { id: 'a', content: [imageBlock(png(100, 9000))] })
  await chat.status('idle')
  expect(said('user')).toContain('[image]')
  expect(await notices()).toEqual([])
})

describe('when the API refuses a request', () => {
  const badImage = [{ status: 400, message: 'This gateway takes no image' }]

  test('for an image, the turn goes on without it, and so do later turns', async () => {
    const { chat, model, said, loseSession } = await world()
    model.script = (request) => (request.said.some(({ text }) => text === '[image]') ? badImage : [{ text: ['ok'] }])
    await chat.host.send(chat.id, { id: 'a', content: [{ type: 'text', text: 'look' }, imageBlock()] })
    expect((await chat.status('idle')).items.at(-1).text).toBe('ok')
    expect(times(said('user').join(), 'look')).toBe(1)
    await loseSession()
    const before = model.requests.length
    await chat.turn('next')
    expect(model.requests).toHaveLength(before + 1)
  })

  test('in the middle of a turn, nothing is run or shown twice', async () => {
    const { home, chat, model, answer } = await world()
    const refusal = [{ status: 400, message: 'messages.1.content.0: this tool_use block is invalid' }]
    const replies = inOrder([{ text: ['Running.'] }, bash('echo ran >> log')])
    model.script = (request) => (request.said.some(({ role }) => role === 'call') ? refusal : replies(request))
    await chat.send('go')
    await answer({ decision: 'allow' })
    const { items } = await chat.status('idle')
    expect(items.map(({ kind }) => kind)).toEqual(['user', 'text', 'tool', 'prompt', 'notice', 'text'])
    expect(items[4].text).toContain('plain text')
    expect(readFileSync(join(home, 'log'), 'utf8')).toBe('ran\n')
    expect(lastSent(model)).toContain('echo ran >> log')
    expect(chat.types().filter((type) => type === 'turn_end')).toHaveLength(1)
  })

  test('for a window that Claude Code does not know of, older turns are left out', async () => {
    const env = { CLAUDE_CODE_AUTO_COMPACT_WINDOW: undefined, DISABLE_COMPACT: '1' }
    const place = await world([], {}, { window: 100_000, expectRefusals: true, env })
    const chat = await inherited(place, longTurns(15))
    const { items } = await chat.turn('go')
    expect(items.slice(-2)).toMatchObject([{ text: expect.stringContaining('Older turns') }, { text: 'ok' }])
    expect(place.model.refusals.length).toBeGreaterThan(0)
  })

  test('again, the turn fails, and neither session is resumed', async () => {
    const { chat, model, sessions, notices } = await world()
    model.script = () => [{ status: 400, message: 'messages.0: never' }]
    await chat.turn('go')
    expect(await notices()).toEqual([expect.stringContaining('never')])
    expect(sessions()).toBe(2)
    expect(chat.lines().findLast(({ type }) => type === 'turn_end').session).toBeUndefined()
  })

  test('during a goal, Claude goes on working towards it', async () => {
    const { chat, model, sessions } = await world()
    model.script = ({ body }) => {
      if (sessions() === 1) return [{ status: 400, message: 'messages.0: no' }]
      return [{ text: [body.tools?.length ? 'Worked.' : JSON.stringify({ ok: true, reason: 'judged' })] }]
    }
    await chat.host.setGoal(chat.id, 'the aim')
    expect((await chat.status('idle')).state.settings.goal).toBeNull()
    expect(await chat.outline()).toContain('text: Worked.')
    expect(lastInput(model.requests.at(-1)).text).toContain('the aim')
  })

  test('while a command runs in the background, that ends, and the chat says so', async () => {
    const { chat, model, sessions, notices, runInBackground } = await world()
    const running = await runInBackground()
    model.script = () => [sessions() === 1 ? { status: 413, message: 'Too large' } : { text: ['Taken.'] }]
    expect((await chat.turn('next')).items.at(-1).text).toBe('Taken.')
    expect(await notices()).toContainEqual(expect.stringContaining('ended its background tasks'))
    expect(running.filter(isAlive)).toEqual([])
  })

  test('Stop ends the second try', async () => {
    const { chat, model, sessions } = await world()
    model.script = () => (sessions() === 1 ? [{ status: 400, message: 'messages.0: no' }] : ['hang'])
    await chat.send('go')
    await chat.until(() => sessions() === 2)
    await chat.stop()
    await chat.status('idle')
    expect(await chat.outline()).toEqual(['user: go', 'notice: stopped'])
  })
})
