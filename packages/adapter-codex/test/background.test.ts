import { deferred, inOrder, isAlive, type Script, type Step, stubbornCommand } from '@inkfirst/lab'
import { describe, expect, test } from 'vitest'
import { ASKING, codexChat, gate, itemsOf, run, say } from './world.ts'

describe('a command that outlives its turn', () => {
  test('keeps the chat working, and gets its result later', async () => {
    const { chat, model, home } = await codexChat()
    const { command, open } = gate(home)
    model.script = inOrder([run(`${command}; echo late`, { yield_time_ms: 250 })])
    await chat.send('go')
    await expect.poll(() => chat.types()).toContain('turn_end')
    expect(await chat.read()).toMatchObject({ status: 'working', items: [{}, { status: 'open' }, { text: 'ok' }] })
    open()
    await chat.status('idle')
    expect(await itemsOf(chat, 'tool')).toMatchObject([{ status: 'done', text: 'late\n' }])
  })

  test('is ended by Stop', async () => {
    const { chat, model, home } = await codexChat()
    const { command, pids } = stubbornCommand(home)
    model.script = inOrder([run(command, { yield_time_ms: 250 })])
    await chat.send('go')
    const running = await pids()
    await expect.poll(() => chat.types()).toContain('turn_end')
    await chat.stop()
    await chat.status('idle')
    expect(running.filter(isAlive)).toEqual([])
    expect(await itemsOf(chat, 'tool')).toMatchObject([{ status: 'stopped' }])
  })
})

describe.each([
  { tools: 'multi_agent_v1', settings: '', input: { message: 'Dig' } },
  { tools: 'collaboration', settings: 'features.multi_agent_v2 = true', input: { message: 'Dig', task_name: 'dig' } },
])('a subagent of $tools', ({ tools, settings, input }) => {
  /** The parent starts it and ends its own turn. It then plays `replies`. */
  function spawning(...replies: Step[][]): Script {
    const [parent, child] = [inOrder([{ tool: `${tools}.spawn_agent`, input }], [say('Started')]), inOrder(...replies)]
    return (request) =>
      (JSON.stringify(request.body.client_metadata).includes('parent_thread_id') ? child : parent)(request)
  }

  test('speaks under its call, also after the turn', async () => {
    const release = deferred()
    const { chat } = await codexChat(spawning([{ wait: release.promise }, run('true')], [say('Dug')]), { settings })
    await chat.send('go')
    await expect.poll(() => chat.types()).toContain('turn_end')
    expect((await chat.read()).status).toBe('working')
    release.resolve()
    const { items, state } = await chat.status('idle')
    expect(await chat.outline()).toEqual([
      'user: go',
      'tool: spawn_agent',
      'text: Started',
      '> tool: exec_command',
      '> text: Dug',
    ])
    expect(items.at(-1)!.parent).toBe(items[1]!.id)
    expect(state.usage.outputTokens).toBe(4 * 7)
  })

  test('is ended by a stricter mode, and the chat goes on', async () => {
    const { chat } = await codexChat(spawning([say('Digging'), 'hang']), { settings })
    await chat.send('go')
    await chat.shows('> text: Digging (open)')
    await chat.until(() => chat.types().includes('turn_end'))
    await chat.host.update(chat.id, { options: { permissionMode: 'plan' } })
    await chat.status('idle')
    expect((await chat.turn('next')).state).toMatchObject({ inForce: { permissionMode: 'plan' }, open: [] })
  })

  test('is ended by Stop', async () => {
    const { chat } = await codexChat(spawning([say('Digging'), 'hang']), { settings })
    await chat.send('go')
    await chat.shows('> text: Digging (open)')
    await chat.stop()
    await chat.status('idle')
    expect(await chat.outline()).toContain('> text: Digging (stopped)')
  })

  test('asks for its approvals', async () => {
    const { chat } = await codexChat(spawning([run('touch a')], [say('Dug')]), { settings, permissionMode: ASKING })
    await chat.send('go')
    await expect.poll(() => chat.types()).toContain('turn_end')
    await chat.host.answer(chat.id, (await chat.prompt()).id, { decision: 'allow' })
    await chat.status('idle')
    expect(await chat.outline()).toEqual(expect.arrayContaining(['> tool: exec_command', '> text: Dug']))
  })

  test('that fails says why under its call', async () => {
    const { chat } = await codexChat(spawning([{ status: 400, message: 'No digging' }]), { settings })
    await chat.turn('go')
    expect(await itemsOf(chat, 'notice')).toMatchObject([
      { reason: 'error', parent: expect.any(Number), text: expect.stringContaining('No digging') },
    ])
  })
})
