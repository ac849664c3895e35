import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { type AgentOptions, textContent } from '@inkfirst/core'
import { deferred, inOrder, isAlive, type ModelRequest, type Step, type TestChat } from '@inkfirst/lab'
import { describe, expect, test } from 'vitest'
import { mayBeStricter, parsePermissionMode } from '../src/agent/permission-mode.ts'
import { ASKING, bareSession, codexChat, codexWorld, FREE, gate, heard, itemsOf, run, say } from './world.ts'

const COMPLETE: Step = { tool: 'goals.update_goal', input: { status: 'complete' } }

const change = (chat: TestChat, options: AgentOptions) => chat.host.update(chat.id, { options })
const inForce = async (chat: TestChat) => (await chat.read()).state.inForce
const turnEnds = (chat: TestChat) => chat.types().filter((type) => type === 'turn_end')
const results = ({ said }: ModelRequest) => said.filter(({ role }) => role === 'result').length
const choiceIn = ({ body }: ModelRequest) => `${body.model as string} ${(body.reasoning as { effort: string }).effort}`

describe('a stricter mode', () => {
  test('holds for the next tool, and the command that runs is finished first', async () => {
    const { chat, model, home, hints } = await codexChat()
    const { command, open } = gate(home)
    model.script = inOrder([run(`echo x >> count; ${command}; echo finished`)], [run('touch late')])
    await chat.send('go')
    await chat.shows('tool: exec_command (open)')
    await change(chat, { permissionMode: ASKING })
    await expect.poll(() => hints).toContain('Waiting for the running commands')
    open()
    const { id, prompt } = await chat.prompt()
    expect(prompt.text).toContain('touch late')
    expect(heard(model)).toEqual(['user: go', 'call: exec_command', 'result: finished\n'])
    expect(JSON.stringify(model.requests.at(-1)!.said)).not.toContain('turn_aborted')
    expect(await inForce(chat)).toMatchObject({ permissionMode: ASKING })
    await chat.host.answer(chat.id, id, { decision: 'deny' })
    await chat.status('idle')
    expect([readFileSync(join(home, 'count'), 'utf8'), existsSync(join(home, 'late'))]).toEqual(['x\n', false])
    expect(turnEnds(chat)).toHaveLength(1)
  })

  test('takes back the reply that was being written, and keeps a steering message', async () => {
    const { chat, model } = await codexChat(inOrder([say('half'), 'hang']))
    await chat.send('go')
    await chat.shows('text: half (open)')
    await chat.host.send(chat.id, { id: 'left', text: 'left', steer: true })
    await change(chat, { permissionMode: 'plan' })
    await chat.status('idle')
    expect(await chat.outline()).toEqual(['user: go', 'notice: info', 'user: left', 'text: ok'])
    expect(heard(model)).toEqual(['user: go', 'user: left'])
    expect(await inForce(chat)).toMatchObject({ permissionMode: 'plan' })
  })

  test('cancels an approval that was asked under the old one', async () => {
    const { chat, model, home } = await codexChat(inOrder([run('touch a')]), { permissionMode: ASKING })
    await chat.send('go')
    await chat.prompt()
    await change(chat, { permissionMode: 'plan' })
    await chat.status('idle')
    expect(existsSync(join(home, 'a'))).toBe(false)
    expect(heard(model).at(-1)).toMatch(/^result: .*changed its settings/s)
  })

  test('holds from the first request if Codex is still starting', async () => {
    const { agent, home, model } = await codexWorld(inOrder([run('touch a')]))
    const { session, types } = bareSession(agent, home)
    session.send('one', textContent('go'))
    await session.change!({ permissionMode: ASKING })
    await expect.poll(types).toContain('prompt')
    expect(model.requests).toHaveLength(1)
  })

  test('holds for the next turn if it came just after the last', async () => {
    const { agent, home } = await codexWorld(inOrder([say('a')], [run('touch a')]))
    const { session, types, ends } = bareSession(agent, home)
    session.send('one', textContent('go'))
    await expect.poll(ends).toHaveLength(1)
    await session.change!({ permissionMode: ASKING })
    session.send('two', textContent('again'))
    await expect.poll(types).toContain('prompt')
  })

  test('holds for a goal, which goes on', async () => {
    const { chat } = await codexChat(inOrder([say('half'), 'hang'], [say('one')], [run('touch a')], [COMPLETE]))
    await chat.host.setGoal(chat.id, 'Count')
    await chat.shows('text: half (open)')
    await change(chat, { permissionMode: ASKING })
    await chat.host.answer(chat.id, (await chat.prompt()).id, { decision: 'allow' })
    expect((await chat.status('idle')).state.settings.goal).toBeNull()
    expect((await itemsOf(chat, 'tool')).map(({ status }) => status)).toEqual(['done', 'done'])
  })

  test('gives way to a Stop while it waits for a command', async () => {
    const { chat, model, home, hints } = await codexChat(inOrder([run('echo $$ > pid; sleep 120')]))
    await chat.send('go')
    await chat.shows('tool: exec_command (open)')
    await chat.until(() => existsSync(join(home, 'pid')))
    await change(chat, { permissionMode: ASKING })
    await expect.poll(() => hints).toContain('Waiting for the running commands')
    await chat.stop()
    await chat.status('idle')
    expect(isAlive(Number(readFileSync(join(home, 'pid'), 'utf8')))).toBe(false)
    expect(model.requests).toHaveLength(1)
    await chat.turn('next')
    expect(await inForce(chat)).toMatchObject({ permissionMode: ASKING })
  })

  test.each([
    ['untrusted workspace-write', true],
    ['never read-only', true],
    ['plan', true],
    ['never', true],
    ['on-request workspace-write', false],
    ['never danger-full-access', false],
  ])('than "on-request workspace-write" may be "%s": %s', (next, expected) => {
    const running = { approvalPolicy: 'on-request', sandbox: { type: 'workspaceWrite' } }
    const asked = parsePermissionMode('on-request workspace-write')
    expect(mayBeStricter(parsePermissionMode(next), asked, running)).toBe(expected)
  })
})

describe('any other change', () => {
  test('of model and effort holds from the next step, and leaves the running command alone', async () => {
    const { chat, model, home } = await codexChat()
    const { command, open } = gate(home)
    model.script = (request) =>
      results(request) === 0 ? [run(command)] : request.body.model === 'gpt-5.5' ? ['hang'] : [say('done')]
    await chat.send('go')
    await chat.shows('tool: exec_command (open)')
    await change(chat, { model: 'gpt-6-sol', effort: 'high' })
    open()
    await chat.status('idle')
    expect(await chat.outline()).toEqual(['user: go', 'tool: exec_command', 'notice: info', 'text: done'])
    expect(choiceIn(model.requests.at(-1)!)).toBe('gpt-6-sol high')
    expect(await inForce(chat)).toEqual({ model: 'gpt-6-sol', effort: 'high', permissionMode: FREE })
    expect(chat.lines().findLast(({ type }) => type === 'usage')).toMatchObject({ model: 'gpt-6-sol' })
    expect(turnEnds(chat)).toHaveLength(1)
  })

  test('to a laxer mode leaves an approval open, and asks no more after it', async () => {
    const { chat, home } = await codexChat(
      (request) => (results(request) < 3 ? [run(`touch file${results(request)}`)] : [say('done')]),
      { permissionMode: ASKING },
    )
    await chat.send('go')
    const { id } = await chat.prompt()
    await change(chat, { permissionMode: FREE })
    await chat.host.answer(chat.id, id, { decision: 'allow' })
    await chat.status('idle')
    expect(['file0', 'file2'].map((name) => existsSync(join(home, name)))).toEqual([true, true])
    expect(await itemsOf(chat, 'prompt')).toHaveLength(1)
  })

  test("lets the last reply end, and holds for the next turn, also back to the user's default", async () => {
    const release = deferred()
    const { chat, model } = await codexChat(inOrder([say('a'), { wait: release.promise }]))
    await change(chat, { model: 'gpt-6-sol', effort: 'low' })
    await chat.send('go')
    await chat.shows('text: a')
    await change(chat, {})
    release.resolve()
    await chat.status('idle')
    await chat.turn('next')
    expect(model.requests.map(choiceIn)).toEqual(['gpt-6-sol low', 'gpt-5.5 medium'])
    expect(heard(model)).toEqual(['user: go', 'assistant: a', 'user: next'])
  })

  test("holds for a message that waited behind a goal's turn, and for the goal", async () => {
    const release = deferred()
    const { chat, model } = await codexChat((request) => {
      if (model.requests.length === 1) return [say('a'), { wait: release.promise }]
      if (request.body.model === 'gpt-5.5') return ['hang']
      const hasHeard = request.said.some(({ text }) => text === 'left')
      return hasHeard && !request.said.some(({ role }) => role === 'call') ? [COMPLETE] : [say('b')]
    })
    await chat.host.setGoal(chat.id, 'Count')
    await chat.shows('text: a')
    await chat.send('left')
    await change(chat, { model: 'other' })
    release.resolve()
    expect((await chat.status('idle')).state.settings.goal).toBeNull()
    expect(heard(model).filter((line) => line === 'user: left')).toHaveLength(1)
    expect(await itemsOf(chat, 'user')).toMatchObject([{ delivery: 'accepted' }])
  })

  test('to a mode that Codex lacks ends the turn with advice', async () => {
    const { chat } = await codexChat(inOrder([say('a'), 'hang']))
    await chat.send('go')
    await chat.shows('text: a (open)')
    await change(chat, { permissionMode: 'acceptEdits' })
    await chat.status('idle')
    expect((await itemsOf(chat, 'notice')).at(-1)!.text).toContain('no permission mode "acceptEdits"')
  })
})
