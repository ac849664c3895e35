import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { deferred, inOrder } from '@inkfirst/lab'
import { describe, expect, test } from 'vitest'
import { codexChat, gate, heard, itemsOf, patch, PIXEL, run, say, threadsOf } from './world.ts'

const image = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: PIXEL } } as const
const pdf = { type: 'document', source: { type: 'base64', media_type: 'application/pdf', data: btoa('%PDF') } } as const

describe('a turn', () => {
  test('streams thinking and text, after the echo that accepts its send', async () => {
    const { chat } = await codexChat(inOrder([{ thinking: ['Let me ', 'see'] }, say('Hello ', 'there')]))
    await chat.turn('hi')
    expect(await chat.outline()).toEqual(['user: hi', 'thinking: Let me see', 'text: Hello there'])
    expect(chat.types().slice(2).join(' ')).toBe(
      'user session in_force turn_start delivery delta delta reasoning reasoning delta delta assistant usage context_use turn_end',
    )
    expect(await itemsOf(chat, 'user')).toMatchObject([{ delivery: 'accepted' }])
  })

  test('counts each request once, with cached tokens apart, also across a resume', async () => {
    const { chat } = await codexChat(inOrder([run('true')]))
    await chat.turn('one')
    await chat.restart()
    const { state } = await chat.turn('two')
    expect(state.usage).toMatchObject({ inputTokens: 30, cacheReadTokens: 12, outputTokens: 21 })
    expect(chat.lines().find(({ type }) => type === 'usage')).toMatchObject({ model: 'gpt-5.5' })
  })

  test("streams a command's output, and ends with all of it, the early part too", async () => {
    const { chat, model, home } = await codexChat()
    const { command, open } = gate(home)
    const ticking = command.replace('do ', 'do echo tick; ')
    model.script = inOrder([run(`echo early; ${ticking}; echo late; exit 3`, { yield_time_ms: 30_000 })])
    await chat.send('go')
    await expect.poll(async () => (await itemsOf(chat, 'tool'))[0]?.text).toContain('tick')
    open()
    await chat.status('idle')
    const [tool] = await itemsOf(chat, 'tool')
    expect(tool).toMatchObject({ name: 'exec_command', status: 'error', input: { workdir: home } })
    expect(tool!.text).toMatch(/^early\n(tick\n)+late\n\n\nExit code 3$/)
  })

  test('gives a diff of the files that were added, changed, moved and deleted', async () => {
    const changes = '*** Add File: a\n+new\n*** Update File: b\n*** Move to: c\n@@\n-old\n+changed\n*** Delete File: d'
    const { chat, home } = await codexChat(inOrder([patch(changes)]))
    writeFileSync(join(home, 'b'), 'old\n')
    writeFileSync(join(home, 'd'), 'gone\n')
    await chat.turn('edit')
    const [tool] = await itemsOf(chat, 'tool')
    expect(tool!.diff!.replaceAll(`${home}/`, '')).toBe(
      '--- /dev/null\n+++ a\n@@ -0,0 +1,1 @@\n+new\n' +
        '--- b\n+++ c\n@@ -1 +1 @@\n-old\n+changed\n' +
        '--- d\n+++ /dev/null\n@@ -1,1 +0,0 @@\n-gone\n',
    )
    expect(readFileSync(join(home, 'c'), 'utf8')).toBe('changed\n')
  })

  test('in code mode shows the script and the calls inside it, and a question that does not wait as text', async () => {
    const input = `await tools.exec_command({ cmd: 'echo in' }); await tools.apply_patch('*** Begin Patch\\n*** Add File: a\\n+x\\n*** End Patch')`
    const question = {
      tool: 'request_user_input_async',
      input: { questions: [{ title: 'Which?', options: ['A', 'B'] }] },
    }
    const { chat } = await codexChat(inOrder([{ tool: 'exec', input: { input } }], [question]), { model: 'gpt-6-sol' })
    await chat.turn('go')
    expect(await chat.outline()).toEqual([
      'user: go',
      'tool: exec',
      'tool: exec_command',
      'tool: apply_patch',
      'text: Which?\n- A\n- B',
      'tool: request_user_input_async',
      'text: ok',
    ])
  })

  test('shows a plan and a viewed image as tool calls', async () => {
    const plan = [{ step: 'Look', status: 'pending' }]
    const script = inOrder(
      [{ tool: 'update_plan', input: { plan } }],
      [{ tool: 'view_image', input: { path: 'p.png' } }],
    )
    const { chat, home } = await codexChat(script, { settings: 'tools.update_plan.enabled = true' })
    writeFileSync(join(home, 'p.png'), PIXEL, 'base64')
    await chat.turn('go')
    expect(await itemsOf(chat, 'tool')).toMatchObject([
      { name: 'update_plan', status: 'done', input: { plan } },
      { name: 'view_image', status: 'done', input: { path: join(home, 'p.png') } },
    ])
  })
})

describe('a send', () => {
  test('gives the model its images', async () => {
    const { chat, model } = await codexChat()
    await chat.host.send(chat.id, { id: 'a', content: [{ type: 'text', text: 'See' }, image] })
    await chat.status('idle')
    expect(heard(model)).toEqual(['user: See', 'user: [image]'])
    expect(JSON.stringify(model.requests[0]!.body)).toContain('data:image/png;base64,')
  })

  test('with a PDF is rejected with advice, and the next one runs', async () => {
    const { chat, model } = await codexChat()
    await chat.host.send(chat.id, { id: 'a', content: [pdf] })
    await chat.status('idle')
    expect((await itemsOf(chat, 'notice'))[0]!.text).toContain('no attachment but images')
    await chat.turn('next')
    expect(await itemsOf(chat, 'user')).toMatchObject([{ delivery: 'rejected' }, { delivery: 'accepted' }])
    expect(heard(model)).toEqual(['user: next'])
  })

  test('that Codex refuses is marked rejected after the end of its turn', async () => {
    // In a smaller window the message would be shortened.
    const { chat, model } = await codexChat(undefined, {
      model: 'gpt-6-sol',
      settings: 'model_context_window = 800000',
    })
    await chat.turn('x'.repeat(2 ** 20 + 1))
    expect(chat.lines().filter(({ type }) => type === 'turn_end' || type === 'delivery')).toMatchObject([
      { type: 'turn_end', outcome: 'error', text: expect.stringContaining('maximum length') },
      { type: 'delivery', status: 'rejected' },
    ])
    expect(model.requests).toEqual([])
  })

  test('during a turn waits in the journal, and does not steer that turn', async () => {
    const release = deferred()
    const { chat, model } = await codexChat(inOrder([say('one'), { wait: release.promise }], [say('two')]))
    await chat.send('first')
    await chat.shows('text: one')
    await chat.send('second')
    expect((await chat.read()).queue).toMatchObject([{ text: 'second' }])
    release.resolve()
    await chat.status('idle')
    expect(heard(model)).toEqual(['user: first', 'assistant: one', 'user: second'])
    expect(chat.types().filter((type) => type === 'turn_end')).toHaveLength(2)
  })

  test('with a known id runs once, though Codex would run it again', async () => {
    const { chat, model } = await codexChat()
    await chat.send('hi', 'same')
    await chat.status('idle')
    await chat.restart()
    await chat.send('hi', 'same')
    await chat.turn('next')
    expect(heard(model)).toEqual(['user: hi', 'assistant: ok', 'user: next'])
  })

  test('and its reply keep U+2028 and U+2029', async () => {
    const text = 'a\u2028b\u2029c'
    const { chat, model } = await codexChat(inOrder([say(text)]))
    await chat.turn(text)
    expect(await chat.outline()).toEqual([`user: ${text}`, `text: ${text}`])
    expect(heard(model)).toEqual([`user: ${text}`])
  })

  test('with half an emoji is still answered', async () => {
    const { chat, model } = await codexChat()
    await chat.turn('cut \ud83d')
    expect(heard(model)).toEqual(['user: cut \ufffd'])
  })
})

describe('a failing model', () => {
  test('is retried, and the text of the dropped stream is taken back', async () => {
    const { chat, hints } = await codexChat(inOrder([say('lost'), 'drop'], [say('whole')]))
    await chat.turn('hi')
    expect(await chat.outline()).toEqual(['user: hi', 'text: whole'])
    expect(chat.types()).toContain('retraction')
    expect(hints).toEqual(["The connection to the model's provider failed. Trying again (1 of 1)."])
  })

  test('ends the turn with its error, and the same thread goes on', async () => {
    const { chat, model } = await codexChat(() => [{ status: 403, message: 'No such thing' }])
    await chat.turn('hi')
    model.script = inOrder()
    expect(await itemsOf(chat, 'notice')).toMatchObject([
      { reason: 'error', text: expect.stringContaining('No such thing') },
    ])
    expect(await itemsOf(chat, 'user')).toMatchObject([{ delivery: 'accepted' }])
    await chat.turn('again')
    expect(heard(model)).toEqual(['user: hi', 'user: again'])
    expect(threadsOf(chat)).toHaveLength(1)
  })

  test('that refuses the key gets advice on signing in', async () => {
    const { chat } = await codexChat(() => [{ status: 401, message: 'Bad key' }])
    await chat.turn('hi')
    expect((await itemsOf(chat, 'notice'))[0]!.text).toMatch(/Bad key[^]*codex login/)
  })

  test('that drops its last try leaves the partial text, which the model is then given', async () => {
    const { chat, model } = await codexChat(inOrder([say('lost'), 'drop'], [say('part'), 'drop']))
    await chat.turn('hi')
    expect(await chat.outline()).toEqual(['user: hi', 'text: part (interrupted)', 'notice: error'])
    await chat.turn('go on')
    expect(heard(model)).toEqual(['user: hi', 'assistant: part', 'user: go on'])
  })
})

describe('compaction', () => {
  test('by /compact is a command with a turn of its own', async () => {
    const { chat, model, hints } = await codexChat(inOrder([say('long')], [say('The gist')]))
    await chat.turn('hi')
    await chat.turn('/compact')
    expect((await chat.outline()).slice(2, 4)).toEqual(['command: /compact', 'notice: compaction'])
    expect(await itemsOf(chat, 'command')).toMatchObject([{ delivery: 'accepted' }])
    expect(hints).toEqual(['Compacting the conversation'])
    await chat.restart()
    await chat.turn('next')
    expect(heard(model)).toEqual(['user: hi', expect.stringContaining('The gist'), 'user: next'])
  })

  test('that Codex starts comes before the acceptance of the send', async () => {
    const { chat } = await codexChat(undefined, { settings: 'model_auto_compact_token_limit = 10' })
    await chat.turn('one')
    await chat.turn('two')
    expect((await chat.outline()).slice(2)).toEqual(['user: two', 'notice: compaction', 'text: ok'])
    expect(chat.types().indexOf('compaction')).toBeLessThan(chat.types().lastIndexOf('delivery'))
  })

  test('that fails ends its turn with the error', async () => {
    const { chat, model } = await codexChat()
    await chat.turn('hi')
    model.script = () => [{ status: 400, message: 'No summary' }]
    await chat.turn('/compact')
    expect((await chat.outline()).slice(2)).toEqual(['command: /compact', 'notice: error'])
  })
})
