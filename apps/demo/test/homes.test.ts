import { cpSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { inOrder, isAlive, scratch, Served, startModel, stubbornCommand, TestChat } from '@inkfirst/lab'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { claude, codex, PROVIDERS } from './providers.ts'

// The real programs, on hosts that share their chats and their working folder, and not their homes.

const say = (...text) => ({ text })

async function twoHomes(provider, ...replies) {
  const model = await startModel(provider.dialect, inOrder(...replies))
  const [shared, envs] = [scratch(), [scratch(), scratch()].map((home) => provider.env(home, model))]
  const optionsFor = (env) => ({ agents: { agent: provider.agent(env) } })
  const first = await TestChat.create(shared, optionsFor(envs[0]))
  await first.host.update(first.id, { options: provider.asksFirst })
  /** What the model was last sent of the conversation, less what the program adds. */
  const heard = (words) =>
    model.requests.at(-1).said.flatMap(({ role, text }) => (role !== 'system' && words.exec(text)?.[0]) || [])
  return { model, shared, envs, first, heard, hostIn: (env) => new TestChat(shared, optionsFor(env)) }
}

describe.each(PROVIDERS)('$name', (provider) => {
  test('a reply that a drain cuts goes on in another home, with each word and each tool once', async () => {
    const { model, shared, envs, first, heard, hostIn } = await twoHomes(
      provider,
      [{ thinking: ['hm'] }, provider.shell('echo ran >> runs; echo w-result')],
      [{ thinking: ['hm'] }, say('w-one ', 'w-two '), 'hang'],
      [{ thinking: ['hm'] }, say('w-three')],
    )
    const second = hostIn(envs[1])
    await first.send('w-go')
    await first.host.answer(first.id, (await first.prompt()).id, { decision: 'allow' })
    await first.shows('text: w-one w-two  (open)')
    await first.host.drain({ deadlineMs: 0 })
    await second.shows('text: w-three')
    const { items } = await second.status('idle')
    expect(items.filter(({ kind }) => /user|text|notice/.test(kind)).map(({ text }) => text)).toEqual([
      'w-go',
      'w-one w-two ',
      'w-three',
    ])
    const words = /(w-\w+ ?)+/
    expect(heard(words)).toEqual(['w-go', 'w-result', 'w-one w-two '])

    await second.turn('w-next')
    expect(heard(words)).toEqual(['w-go', 'w-result', 'w-one w-two ', 'w-three', 'w-next'])
    expect([readFileSync(join(shared, 'runs'), 'utf8'), model.requests.length, model.refusals]).toEqual([
      'ran\n',
      4,
      [],
    ])
    expect(envs.map((env) => provider.transcripts(env).length)).toEqual([1, 1])
  })

  test('a turn that is cut before the model has said anything goes on, and the model gets nothing made up', async () => {
    const { model, envs, first, hostIn } = await twoHomes(provider, ['hang'])
    await first.send('go')
    await first.until(() => model.requests.length)
    await first.host.drain({ deadlineMs: 0 })
    const second = hostIn(envs[1])
    await second.shows('text: ok')
    expect((await second.status('idle')).items).toMatchObject([{ text: 'go', delivery: 'accepted' }, { text: 'ok' }])
    expect([model.requests[1].said.filter(({ role }) => role === 'assistant'), model.refusals]).toEqual([[], []])
  })

  test('work on a goal goes on in another home, until Stop', async () => {
    const { model, envs, first, heard, hostIn } = await twoHomes(provider, [say('w-one '), 'hang'])
    await first.host.setGoal(first.id, 'w-goal')
    await first.shows('text: w-one  (open)')
    model.script = () => [say('w-two'), 'hang']
    await first.host.drain({ deadlineMs: 0 })
    const second = hostIn(envs[1])
    await second.shows('text: w-two (open)')
    expect([(await second.read()).state.settings.goal, heard(/w-one/)]).toEqual(['w-goal', ['w-one']])
    await second.stop()
    await second.status('idle')
    // Claude Code says that the goal is set, once for each session.
    expect((await second.outline()).filter((line) => line !== 'notice: output')).toEqual([
      'text: w-one ',
      'text: w-two (stopped)',
      'notice: stopped',
    ])
  })

  test('a chat whose turns alternate between homes keeps all of them, and either host can delete it', async () => {
    const { model, envs, first, heard, hostIn } = await twoHomes(provider, ...[0, 1, 2].map((n) => [say(`w-said${n}`)]))
    await first.host.close()
    for (const n of [0, 1, 2, 3]) {
      const chat = hostIn(envs[n % 2])
      await chat.turn(`w-sent${n}`)
      await chat.host.close()
    }
    expect(heard(/w-\w+/)).toEqual([0, 1, 2, 3].flatMap((n) => [`w-sent${n}`, `w-said${n}`]).slice(0, -1))
    expect(model.refusals).toEqual([])

    const { host, id } = hostIn(envs[0])
    await host.remove(id)
    await expect(host.read(id)).rejects.toMatchObject({ code: 'not_found' })
    expect(envs.map((env) => provider.transcripts(env).length)).toEqual([0, 2])
  })

  test("a host that starts in the same home spares a live host's programs and files, and ends a dead one's", async () => {
    const home = scratch()
    const { command, pids } = stubbornCommand(home)
    const env = provider.env(home, await startModel(provider.dialect, inOrder([provider.shell(command)])))
    const live = await Served.start(env)
    const chat = await live.create(provider.name, provider.asksFirst)
    await live.send(chat, 'go')
    const prompt = (await live.status(chat, 'waiting')).state.open.find(({ kind }) => kind === 'prompt')
    await live.api(`/chats/${chat}/prompts/${prompt.id}`, { decision: 'allow' })
    const running = await pids()
    const runs = join(home, `inkfirst-runs-${process.getuid()}`)
    const temporary = () =>
      readdirSync(home, { recursive: true }).filter((path) => /^(inkfirst-|claude-|codex\/tmp\/)/.test(path))
    // Claude Code deletes its own probe of the file system after a moment.
    const before = temporary().filter((path) => !path.includes('fswatch-probe'))
    expect(readdirSync(runs)).not.toEqual([])

    // A host does not wait for its clean-up, so it is also run here, where its end can be seen.
    vi.stubEnv('TMPDIR', home)
    onTestFinished(() => void vi.unstubAllEnvs())
    const second = await Served.start(env)
    await provider.agent(env).recover()
    expect(running.map(isAlive)).toEqual([true, true, true])
    expect(temporary()).toEqual(expect.arrayContaining(before))
    expect((await second.read(chat)).status).toBe('working')

    await live.kill()
    await provider.agent(env).recover()
    expect(running.map(isAlive)).toEqual([false, false, false])
  })
})

test.each([
  ['Claude', claude, 'CLAUDE_CONFIG_DIR', []],
  ['Claude, after a slash command,', claude, 'CLAUDE_CONFIG_DIR', ['/context']],
  ['Codex', codex, 'CODEX_HOME', []],
])('%s does not resume an older copy of its session', async (_, provider, folder, commands) => {
  const { envs, first, heard, hostIn } = await twoHomes(provider)
  await first.turn('w-one')
  await first.restart()
  cpSync(envs[0][folder], envs[1][folder], { recursive: true, filter: (path) => !path.endsWith('/tmp') })
  for (const text of ['w-two', ...commands]) await first.turn(text)
  await first.host.close()
  await hostIn(envs[1]).turn('w-three')
  expect(heard(/w-\w+/)).toEqual(['w-one', 'w-two', 'w-three'])
})
