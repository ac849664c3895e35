import { textContent } from '@inkfirst/core'
import { inOrder, isAlive, stubbornCommand } from '@inkfirst/lab'
import { describe, expect, test } from 'vitest'
import { bareSession, codexChat, codexWorld, heard, itemsOf, run, say, threadsOf } from './world.ts'

describe('Stop', () => {
  test('in mid-text keeps the text, and the model is given it, though Codex forgot it', async () => {
    const { chat, model } = await codexChat(inOrder([say('Once ', 'upon'), 'hang']))
    await chat.send('tell')
    await chat.shows('text: Once upon (open)')
    await chat.stop()
    await chat.status('idle')
    expect(await chat.outline()).toEqual(['user: tell', 'text: Once upon (stopped)', 'notice: stopped'])
    await chat.turn('go on')
    expect(heard(model)).toEqual(['user: tell', 'assistant: Once upon', 'user: go on'])
    expect(threadsOf(chat)).toHaveLength(1)
    await chat.restart()
    await chat.turn('more')
    expect(heard(model).filter((line) => line.includes('Once'))).toEqual(['assistant: Once upon'])
  })

  test("shows a long command's first output, and the model is given it", async () => {
    const { chat, model } = await codexChat(
      inOrder([run('echo FIRST | tr A-Z a-z; sleep 1; echo later; sleep 120', { yield_time_ms: 30_000 })]),
    )
    await chat.send('go')
    await expect.poll(async () => (await itemsOf(chat, 'tool'))[0]?.text).toContain('later')
    await chat.stop()
    await chat.status('idle')
    expect(await itemsOf(chat, 'tool')).toMatchObject([
      { status: 'stopped', text: expect.stringMatching(/^first\nlater\n/) },
    ])
    await chat.turn('next')
    expect(model.requests.at(-1)!.said.filter(({ text }) => text.includes('first\nlater'))).toHaveLength(1)
    expect(threadsOf(chat)).toHaveLength(1)
  })

  test('before the model speaks leaves the message in the conversation', async () => {
    const { chat, model } = await codexChat(inOrder(['hang']))
    await chat.send('one')
    await expect.poll(() => model.requests).toHaveLength(1)
    await chat.stop()
    await chat.status('idle')
    await chat.turn('two')
    expect(heard(model)).toEqual(['user: one', 'user: two'])
  })

  test('ends a command whose grandchild ignores SIGTERM', async () => {
    const { chat, model, home } = await codexChat()
    const { command, pids } = stubbornCommand(home)
    model.script = inOrder([run(command, { yield_time_ms: 30_000 })])
    await chat.send('go')
    const running = await pids()
    await chat.stop()
    await chat.status('idle')
    expect(running.filter(isAlive)).toEqual([])
  })

  test('gives each of two open calls one interrupted result, and the next turn works', async () => {
    const sleep = run('sleep 120', { yield_time_ms: 30_000 })
    const { chat, model } = await codexChat(inOrder([sleep, sleep]))
    await chat.send('go')
    await expect.poll(() => itemsOf(chat, 'tool')).toHaveLength(2)
    await chat.stop()
    await chat.status('idle')
    const stopped = 'tool: exec_command (stopped)'
    expect(await chat.outline()).toEqual(['user: go', stopped, stopped, 'notice: stopped'])
    await chat.turn('next')
    const [call, result] = ['call: exec_command', expect.stringMatching(/^result: .*aborted by user/s)]
    expect(heard(model)).toEqual(['user: go', call, call, result, result, 'user: next'])
    expect(threadsOf(chat)).toHaveLength(1)
  })
})

describe('an interrupt', () => {
  test('before the turn has started is made once it has', async () => {
    const { agent, home } = await codexWorld(inOrder([say('ok')], ['hang']))
    const { session, ends } = bareSession(agent, home)
    session.send('one', textContent('one'))
    await expect.poll(ends).toHaveLength(1)
    session.send('two', textContent('two'))
    await session.interrupt()
    expect(ends()[1]).toMatchObject({ outcome: 'interrupted' })
  })

  test('while Codex starts rejects the send, which the model never sees', async () => {
    const { agent, home, model } = await codexWorld()
    const { session, events, end } = bareSession(agent, home)
    session.send('one', textContent('one'))
    await session.interrupt()
    await end()
    expect(events).toMatchObject([{ type: 'turn_end', outcome: 'interrupted', rejected: true }])
    expect(model.requests).toEqual([])
  })
})

describe('the end of the program', () => {
  test('that nobody asked for fails the turn, kills its commands and loses nothing', async () => {
    const { chat, model, home } = await codexChat()
    const { command, pids } = stubbornCommand(home)
    model.script = inOrder([say('Running'), run(command, { yield_time_ms: 30_000 })])
    await chat.send('go')
    const running = await pids()
    await chat.shows('tool: exec_command (open)')
    process.kill(running[0]!, 'SIGKILL')
    await chat.status('idle')
    expect((await chat.outline()).slice(2)).toEqual(['tool: exec_command (interrupted)', 'notice: error'])
    expect((await itemsOf(chat, 'notice'))[0]!.text).toMatch(/^Codex was ended by SIGKILL/)
    expect(running.filter(isAlive)).toEqual([])
    await chat.turn('again')
    expect(heard(model).slice(0, 3)).toEqual(['user: go', 'assistant: Running', 'call: exec_command'])
    expect(threadsOf(chat)).toHaveLength(2)
  })

  test('with the host keeps partial text and leaves no process', async () => {
    const { chat, model, home } = await codexChat()
    const { command, pids } = stubbornCommand(home)
    model.script = inOrder([run(command, { yield_time_ms: 250 })], [say('Half'), 'hang'])
    await chat.send('go')
    const running = await pids()
    await chat.shows('text: Half (open)')
    await chat.restart()
    expect(running.filter(isAlive)).toEqual([])
    await chat.turn('again')
    expect(heard(model).slice(-2)).toEqual(['assistant: Half', 'user: again'])
  })
})
