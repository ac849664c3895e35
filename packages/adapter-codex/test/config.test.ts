import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { inOrder, isAlive } from '@inkfirst/lab'
import { describe, expect, test, vi } from 'vitest'
import { Connection } from '../src/agent/connection.ts'
import { parsePermissionMode } from '../src/agent/permission-mode.ts'
import { codexAgent } from '../src/index.ts'
import { codexChat, codexWorld, itemsOf, rolloutsIn, run } from './world.ts'

const SECRET = 'hush-4711c9e07b2f'

describe('config', () => {
  test("reaches Codex, dotted or not, and is merged with the user's", async () => {
    const config = { 'shell_environment_policy.set.A': 'a', shell_environment_policy: { set: { B: 'b' } } }
    const settings = 'shell_environment_policy.set.C = "c"'
    const { chat } = await codexChat(inOrder([run('echo $A$B$C')]), { config, settings })
    await chat.turn('go')
    expect(await itemsOf(chat, 'tool')).toMatchObject([{ text: 'abc\n' }])
  })

  test('as a function gets the chat, and its credentials are masked and on no command line', async () => {
    const config = vi.fn(() => ({ shell_environment_policy: { set: { API_TOKEN: SECRET } } }))
    const script = inOrder([run('echo $API_TOKEN; ps -axww -o args= | grep -c "hush-4711c9e07b2[f]"')])
    const { chat, model, home, env } = await codexChat(script, { config, effort: 'low' })
    await chat.host.update(chat.id, { metadata: { team: 'red' }, options: { model: 'gpt-5.5' } })
    await chat.turn('go')
    const options = expect.objectContaining({ model: 'gpt-5.5', effort: 'low' })
    expect(config.mock.calls).toEqual([[{ id: chat.id, metadata: { team: 'red' }, cwd: home, options }]])
    expect(model.requests.at(-1)!.said.at(-1)!.text).toContain(`${SECRET}\n0\n`)
    expect(chat.text()).not.toContain(SECRET)
    await chat.host.remove(chat.id)
    expect(rolloutsIn(env)).toEqual([])
  })

  test("can name a provider, which needs no sign-in and whose key is masked in the provider's error", async () => {
    const settings = 'model_providers.scripted.requires_openai_auth = true'
    const config = { model_provider: 'own', model_providers: {} }
    const { chat, model, agent } = await codexChat(() => [{ status: 403, message: `Bad ${SECRET}` }], {
      config,
      settings,
    })
    const own = { name: 'own', base_url: `${model.url}/v1`, experimental_bearer_token: SECRET, stream_max_retries: 0 }
    config.model_providers = { own }
    expect(await agent.problem!()).toBeUndefined()
    await chat.turn('go')
    expect((await itemsOf(chat, 'notice')).at(-1)!.text).toContain('Bad [secret: experimental_bearer_token]')
  })

  test('with a key that Codex does not know gives a notice that names it', async () => {
    const { chat } = await codexChat(undefined, { config: { web_serch: 'live' } })
    await chat.turn('go')
    expect(await itemsOf(chat, 'notice')).toMatchObject([{ text: expect.stringContaining('`web_serch` is ignored') }])
  })

  test.each([
    [{ approval_policy: 'never' }, /"approval_policy"\. Use the option `permissionMode`/],
    [{ 'features.instant_interrupt': true }, /"features\.instant_interrupt"/],
    [{ apps: { mail: { approvals_reviewer: 'auto_review' } } }, /A model would answer approvals/],
    [{ sqlite_home: '/elsewhere' }, /Deleting a chat would miss/],
    [Promise.resolve({}), /must be a plain object/],
  ])('%j is refused', (config, message) => {
    expect(() => codexAgent({ config })).toThrow(message)
  })

  test('that a function gives is refused in the same way', async () => {
    const { chat, model } = await codexChat(undefined, { config: () => ({ sandbox_mode: 'danger-full-access' }) })
    await chat.turn('go')
    expect(await itemsOf(chat, 'notice')).toMatchObject([{ text: expect.stringContaining('"sandbox_mode"') }])
    expect(model.requests).toEqual([])
  })
})

test('an unknown option is refused', () => {
  expect(() => codexAgent({ sandbox: 'read-only' })).toThrow(/no option "sandbox".*go in `config`/)
})

test.each([undefined, 'plan'])('effort reaches the model and is in force, in the mode %s', async (permissionMode) => {
  const { chat, model } = await codexChat(undefined, { effort: 'high', permissionMode })
  expect((await chat.turn('go')).state.inForce.effort).toBe('high')
  expect(model.requests[0]!.body.reasoning).toMatchObject({ effort: 'high' })
})

test.each(['nope', 'max'])(
  'the effort "%s", which the model lacks, fails the turn and leaves no trace',
  async (effort) => {
    const { chat, model } = await codexChat()
    await chat.turn('one')
    await chat.host.update(chat.id, { options: { effort } })
    await chat.send('two')
    const { state, items } = await chat.host.settled(chat.id)
    expect(JSON.stringify(items)).toContain(`has no effort level \\"${effort}\\". Use one of low, medium, high, xhigh.`)
    expect(state.inForce.effort).not.toBe(effort)
    await chat.host.update(chat.id, { options: {} })
    await chat.turn('three')
    expect(model.requests.map(({ body }) => body.reasoning)).toMatchObject([{ effort: 'medium' }, { effort: 'medium' }])
  },
)

test('a model that Codex does not know may have any effort', async () => {
  const { chat } = await codexChat(undefined, { model: 'other', effort: 'deep' })
  expect((await chat.turn('go')).state.inForce).toMatchObject({ model: 'other', effort: 'deep' })
})

test("offers are Codex's own, and asking leaves no thread or process", async () => {
  const { agent, home, env, model } = await codexWorld()
  const initialize = vi.spyOn(Connection.prototype, 'initialize')
  const { models, modes, efforts, commands } = await agent.offers!({ cwd: home })
  expect(models).toContainEqual(
    expect.objectContaining({ id: 'gpt-5.5', label: 'GPT-5.5', efforts: ['low', 'medium', 'high', 'xhigh'] }),
  )
  expect(efforts!.map(({ id }) => id)).toEqual([...new Set(models!.flatMap((each) => each.efforts!))])
  expect(modes).toContainEqual(expect.objectContaining({ id: 'plan', label: 'Plan' }))
  for (const { id } of modes!) expect(() => parsePermissionMode(id)).not.toThrow()
  expect(commands).toMatchObject([{ name: '/compact' }])
  expect(existsSync(join(env.CODEX_HOME!, 'sessions'))).toBe(false)
  expect(model.requests).toEqual([])
  expect(initialize.mock.contexts.map(({ program }) => isAlive(program.child.pid))).toEqual([false])
})
