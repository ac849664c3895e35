import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { type Content, textContent } from '@inkfirst/core'
import { deferred, inOrder, type Script, type Step } from '@inkfirst/lab'
import { describe, expect, test, vi } from 'vitest'
import { Connection } from '../src/agent/connection.ts'
import {
  ASKING,
  codexChat,
  gate,
  heard,
  itemsOf,
  loseThreads,
  PIXEL,
  run,
  say,
  type Setup,
  setHooks,
  threadsOf,
} from './world.ts'

const image = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: PIXEL } } as const
const RESULT = expect.stringMatching(/^result: /)

async function steerable(script?: Script, setup?: Setup) {
  const world = await codexChat(script, setup)
  const { chat, model, env } = world
  const requests = vi.spyOn(Connection.prototype, 'request')
  const given = () => requests.mock.settledResults.filter((_, index) => requests.mock.calls[index]![0] === 'turn/steer')
  const steer = (id: string, content: Content = textContent(id)) =>
    chat.host.send(chat.id, { id, content, steer: true })
  return {
    ...world,
    steer,
    /** Steers, and waits until Codex has the message. */
    steerCodex: async (id: string, content?: Content) => {
      const before = given().length
      await steer(id, content)
      await expect.poll(() => given()[before]?.type).toBe('fulfilled')
    },
    /** The model is sent this conversation in the next turn, and again in a thread that is made from the journal. */
    expectKnown: async (conversation: unknown[]) => {
      await chat.status('idle')
      await chat.turn('next')
      expect(heard(model)).toEqual([...conversation, 'user: next'])
      await loseThreads(chat, env)
      await chat.turn('last')
      expect(heard(model)).toEqual([...conversation, 'user: next', 'assistant: ok', 'user: last'])
    },
    steered: async () => (await itemsOf(chat, 'user')).flatMap(({ steered, text }) => (steered ? text : [])),
  }
}

describe('a steering message is heard once, in its place', () => {
  test('in the middle of a reply, which is finished first', async () => {
    const release = deferred()
    const { chat, steerCodex, expectKnown } = await steerable(inOrder([say('a'), { wait: release.promise }, say('b')]))
    await chat.send('go')
    await chat.shows('text: a')
    await steerCodex('left')
    release.resolve()
    await chat.status('idle')
    expect(await chat.outline()).toEqual(['user: go', 'text: a', 'text: b', 'user: left', 'text: ok'])
    expect(chat.types().filter((type) => type === 'turn_end')).toHaveLength(1)
    await expectKnown(['user: go', 'assistant: a', 'assistant: b', 'user: left', 'assistant: ok'])
  })

  test('during a command, two at once, one with an image', async () => {
    const { chat, model, home, steerCodex, expectKnown, steered } = await steerable()
    const { command, open } = gate(home)
    model.script = inOrder([run(command)])
    await chat.send('go')
    await chat.shows('tool: exec_command (open)')
    await steerCodex('one', [...textContent('one'), image])
    await steerCodex('two')
    open()
    const said = ['user: go', 'call: exec_command', RESULT, 'user: one', 'user: [image]', 'user: two']
    await expectKnown([...said, 'assistant: ok'])
    expect(heard(model, 1)).toEqual(said)
    expect(await steered()).toEqual(['one', 'two'])
  })

  test('during an approval, which stays open', async () => {
    const { chat, steerCodex, expectKnown } = await steerable(inOrder([run('touch a')]), { permissionMode: ASKING })
    await chat.send('go')
    const { id } = await chat.prompt()
    await steerCodex('left')
    await chat.host.answer(chat.id, id, { decision: 'allow' })
    await expectKnown(['user: go', 'call: exec_command', RESULT, 'user: left', 'assistant: ok'])
  })

  test('after a call that never ran, of which Codex sends no word', async () => {
    const release = deferred()
    const script = inOrder([{ wait: release.promise }, { tool: 'unknown', input: {} }])
    const { chat, model, steerCodex } = await steerable(script)
    await chat.send('go')
    await expect.poll(() => model.requests).toHaveLength(1)
    await steerCodex('left')
    release.resolve()
    await chat.status('idle')
    expect(await chat.outline()).toEqual(['user: go', 'tool: unknown (error)', 'user: left', 'text: ok'])
  })

  test('before the turn has opened', async () => {
    const release = deferred()
    const { chat, model, steerCodex, steered } = await steerable(inOrder([{ wait: release.promise }, say('a')]))
    await Promise.all([chat.send('go'), steerCodex('left')])
    release.resolve()
    await chat.status('idle')
    expect(await steered()).toEqual(['left'])
    expect(heard(model).filter((line) => line.startsWith('user'))).toEqual(['user: go', 'user: left'])
  })

  test('during a goal', async () => {
    const release = deferred()
    const complete: Step = { tool: 'goals.update_goal', input: { status: 'complete' } }
    const script = inOrder([say('a'), { wait: release.promise }], [say('b')], [complete])
    const { chat, model, steerCodex, steered } = await steerable(script)
    await chat.host.setGoal(chat.id, 'Count')
    await chat.shows('text: a')
    await steerCodex('left')
    release.resolve()
    await chat.status('idle')
    expect(await chat.outline()).toEqual(['text: a', 'user: left', 'text: b', 'tool: update_goal', 'text: ok'])
    expect(await steered()).toEqual(['left'])
    expect(heard(model).filter((line) => line === 'user: left')).toHaveLength(1)
  })

  test('when the request before it is refused, and the turn goes on in a new thread', async () => {
    const release = deferred()
    const refused = [{ status: 400, message: "Invalid 'input[3].content'" }]
    const { chat, model, steerCodex, steered } = await steerable(inOrder([{ wait: release.promise }, 'drop'], refused))
    await chat.send('go')
    await expect.poll(() => model.requests).toHaveLength(1)
    await steerCodex('left')
    release.resolve()
    await chat.status('idle')
    expect(await steered()).toEqual(['left'])
    expect(heard(model)).toEqual(['user: go', 'user: left'])
  })

  test("after the model's last reply, while a hook holds up the end of the turn", async () => {
    const { chat, model, env, home, steerCodex, expectKnown, steered } = await steerable()
    const { command, open } = gate(home)
    await setHooks(env, home, { Stop: `touch ${join(home, 'ending')}; ${command}` })
    await chat.send('go')
    await chat.until(() => existsSync(join(home, 'ending')))
    await steerCodex('left')
    open()
    await chat.status('idle')
    expect(heard(model)).toEqual(['user: go', 'assistant: ok', 'user: left'])
    expect(await steered()).toEqual(['left'])
    await expectKnown(['user: go', 'assistant: ok', 'user: left', 'assistant: ok'])
  })

  test('at any moment around the end of the turn', async () => {
    const { chat, model, steer, expectKnown } = await steerable()
    const conversation: string[] = []
    for (let round = 0; round < 12; round++) {
      const [asked, release] = [deferred(), deferred()]
      model.script = () => {
        asked.resolve()
        return [say('ok'), { wait: release.promise }]
      }
      await chat.send(`go ${round}`)
      await asked.promise
      await Promise.all([steer(`left ${round}`), sleep(round).then(release.resolve)])
      await chat.status('idle')
      conversation.push(`user: go ${round}`, 'assistant: ok', `user: left ${round}`, 'assistant: ok')
    }
    expect(model.requests).toHaveLength(24)
    await expectKnown(conversation)
    expect(threadsOf(chat)).toHaveLength(2)
  })
})

describe('a steering message that the model did not get', () => {
  test('is held by a Stop, and runs once when the queue is resumed', async () => {
    const { chat, model, steerCodex, expectKnown, steered } = await steerable(inOrder([say('a'), 'hang']))
    await chat.send('go')
    await chat.shows('text: a (open)')
    await steerCodex('left')
    await chat.stop()
    await expect.poll(async () => (await chat.read()).state).toMatchObject({ turnOpen: false, stopping: false })
    expect((await chat.read()).queue).toMatchObject([{ id: 'left', held: 'paused' }])
    expect(model.requests).toHaveLength(1)
    await chat.host.resumeQueue(chat.id)
    await expectKnown(['user: go', 'assistant: a', 'user: left', 'assistant: ok'])
    expect(await steered()).toEqual([])
  })

  test('is not kept by a turn that fails, though Codex puts it in the thread', async () => {
    const release = deferred()
    const script = inOrder([{ wait: release.promise }, 'drop'], [{ status: 401, message: 'No' }])
    const { chat, model, steerCodex, expectKnown, steered } = await steerable(script)
    await chat.send('go')
    await expect.poll(() => model.requests).toHaveLength(1)
    await steerCodex('left')
    release.resolve()
    await chat.shows('notice: error')
    await chat.host.resumeQueue(chat.id)
    await expectKnown(['user: go', 'user: left', 'assistant: ok'])
    expect(await steered()).toEqual([])
  })

  test('gets its own turn after a compaction', async () => {
    const release = deferred()
    const { chat, model, steer, steered } = await steerable(
      inOrder([say('a')], [{ wait: release.promise }, say('sum')]),
    )
    await chat.turn('go')
    await chat.send('/compact')
    await expect.poll(() => model.requests).toHaveLength(2)
    await steer('left')
    release.resolve()
    await chat.status('idle')
    expect(await steered()).toEqual([])
    expect(heard(model).filter((line) => line === 'user: left')).toHaveLength(1)
  })
})
