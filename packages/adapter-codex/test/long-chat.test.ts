import { readFileSync, writeFileSync } from 'node:fs'
import { inOrder, lastInput, stubbornCommand, TestChat } from '@inkfirst/lab'
import { describe, expect, test } from 'vitest'
import { limitsOf, listModels, modelNamed } from '../src/agent/limits.ts'
import { codexHome, header, reply, turn, user } from './rollouts.ts'
import {
  codexChat,
  codexWorld,
  heard,
  itemsOf,
  loseThreads,
  PROVIDER_NAMES,
  run,
  say,
  sentItems,
  threadsOf,
} from './world.ts'

const window = 40_000
/** About 1,700 tokens. Two of them fit in the room that Codex leaves when it decides to compact. */
const LONG = 'lorem ipsum dolor sit amet '.repeat(250)

describe.each(PROVIDER_NAMES)('with a provider named %s', (providerName) => {
  const script = (request) => {
    const { text } = lastInput(request)!
    return /^(long|tell)/.test(text) ? [say(LONG), ...(text === 'tell' ? ['hang'] : [])] : [say('The gist')]
  }
  const hasSummary = (model) =>
    providerName === 'OpenAI'
      ? sentItems(model).some(({ type }) => type === 'compaction')
      : heard(model).some((line) => /^user: Another language model.*The gist/s.test(line))

  test('a chat that has compacted twice goes on in its thread after a Stop, and from its summary in a new one', async () => {
    const { chat, model, env } = await codexChat(script, { providerName, window })
    let count = 0
    while (count < 60 && chat.types().filter((type) => type === 'compaction').length < 2)
      await chat.turn(`long ${++count}`)
    expect(count).toBeLessThan(60)
    await loseThreads(chat, env)
    await chat.send('tell')
    await expect.poll(async () => (await chat.read()).state.open.at(-1)?.text).toBe(LONG)
    expect(hasSummary(model)).toBe(true)
    // The message that Codex compacted before is not part of the summary.
    expect(heard(model).slice(-3)).toEqual([`user: long ${count}`, `assistant: ${LONG}`, 'user: tell'])
    expect(heard(model)[0]).toBe('user: long 1')

    await chat.stop()
    await chat.status('idle')
    for (const text of ['next', '/compact', 'last']) await chat.turn(text)
    expect(threadsOf(chat)).toHaveLength(2)
    const reasons = (await itemsOf(chat, 'notice')).map(({ reason }) => reason)
    expect(reasons).not.toContain('error')
    expect((await chat.outline()).at(-1)).toBe('text: The gist')
  })

  test('a chat of three windows with no summary is cut to fit, and says so before the reply', async () => {
    const { agent, model, home } = await codexWorld(undefined, { providerName, window })
    const { importer, write } = codexHome()
    const turns = Array.from({ length: 75 }, (_, index) => turn(user(`old ${index}`), reply(LONG)))
    const [old] = await importer.list(write([header({ cwd: home }), ...turns.flat()]))
    const chat = new TestChat(home, { agents: { codex: agent }, importers: [importer] }, old!.id)
    const { items } = await chat.turn('next')
    expect(items.slice(-2).map(({ text }) => text)).toEqual([expect.stringMatching(/^Older turns/), 'ok'])
    expect(heard(model)).toContain('user: old 74')
    expect(heard(model)).not.toContain('user: old 0')
    expect(model.requests).toHaveLength(1)
  })

  test('a message larger than the window is shortened, and the chat says so', async () => {
    const { chat, model } = await codexChat(undefined, { providerName, window })
    await chat.turn(LONG.repeat(40))
    expect((await chat.outline()).slice(1)).toEqual(['notice: info', 'text: ok'])
    expect(heard(model)).toEqual([expect.stringContaining('characters were left out')])
  })
})

test("a model's window is the one that Codex has for it, unless the user's settings name another", async () => {
  const models = await listModels({ env: (await codexWorld()).env })
  const windowOf = (model, settings = {}) => limitsOf(modelNamed(model, models), settings).window
  expect([windowOf('gpt-5.5'), windowOf('gpt-6.2-sol'), windowOf('unknown')]).toEqual([272_000, 500_000, 272_000])
  const settings = { model_context_window: 400_000 }
  expect([windowOf('gpt-5.5', settings), windowOf('gpt-6.2-sol', settings)]).toEqual([272_000, 400_000])
})

test.each(['ended', 'was stopped', 'compacted'])(
  'after a journal is restored from a backup, a thread with a later turn that %s is not resumed',
  async (how) => {
    const { chat, model } = await codexChat(inOrder([say('Once'), 'hang']))
    await chat.send('one')
    await chat.shows('text: Once (open)')
    await chat.stop()
    await chat.status('idle')
    const backup = readFileSync(chat.file)

    model.script = inOrder([say('Later'), ...(how.startsWith('was') ? ['hang' as const] : [])])
    if (how.startsWith('was')) {
      await chat.send('lost')
      await chat.shows('text: Later (open)')
      await chat.stop()
      await chat.status('idle')
    } else await chat.turn(how === 'ended' ? 'lost' : '/compact')
    expect(threadsOf(chat)).toHaveLength(1)
    await chat.restart()
    writeFileSync(chat.file, backup)
    await chat.turn('two')
    expect(heard(model)).toEqual(['user: one', 'assistant: Once', 'user: two'])
  },
)

test('after a journal is restored from a backup, a thread whose program was killed in a later turn is not resumed', async () => {
  const { chat, model, home } = await codexChat()
  await chat.turn('one')
  const backup = readFileSync(chat.file)
  const { command, pids } = stubbornCommand(home)
  model.script = inOrder([run(command, { yield_time_ms: 30_000 })])
  await chat.send('lost')
  process.kill((await pids())[0]!, 'SIGKILL')
  await chat.status('idle')
  await chat.restart()
  writeFileSync(chat.file, backup)
  await chat.turn('two')
  expect(heard(model)).toEqual(['user: one', 'assistant: ok', 'user: two'])
})
