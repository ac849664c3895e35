import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { inOrder, parseDiff, patched, scratch } from '@inkfirst/lab'
import { describe, expect, test } from 'vitest'
import { ASKING, bareSession, codexChat, codexWorld, FREE, heard, itemsOf, patch, run, say } from './world.ts'

async function withFiles(files, steps, permissionMode = ASKING) {
  const world = await codexChat(inOrder(...steps.map((step) => [step])), { permissionMode })
  const { chat, home } = world
  for (const [name, content] of Object.entries(files)) writeFileSync(join(home, name), content)
  const answer = async (given) => chat.host.answer(chat.id, (await chat.prompt()).id, given)
  const read = (name) => readFileSync(join(home, name), 'utf8')
  const diffs = async () => (await itemsOf(chat, 'tool')).map(({ diff }) => diff?.replaceAll(`${home}/`, ''))
  return { ...world, answer, read, diffs }
}

describe('the diff of an approval, and that of its result, lead to what Codex writes', () => {
  const shell = (body) => run(`apply_patch <<'EOF'\n*** Begin Patch\n${body}\n*** End Patch\nEOF`)
  test.each([
    ['an overwrite', 'a\nb\n', patch('*** Add File: f\n+c'), 'Overwrite f'],
    ['an overwrite through the shell', 'a\n', shell('*** Add File: f\n+c'), 'Overwrite f'],
    ['an edit of CRLF', 'a\r\nb\r\nc\r\n', patch('*** Update File: f\n@@\n-b\n+B'), 'Edit f'],
    ['an edit with no final newline', 'a\nb', patch('*** Update File: f\n@@\n-a\n+A'), 'Edit f'],
  ])('%s', async (_, before, step, title) => {
    const { chat, answer, read } = await withFiles({ f: before }, [step])
    await chat.send('go')
    const { prompt } = await chat.prompt()
    await answer({ decision: 'allow' })
    await chat.status('idle')
    expect([prompt.text, (await itemsOf(chat, 'tool'))[0].diff]).toEqual([title, prompt.diff])
    expect(patched(before, parseDiff(prompt.diff)[0])).toBe(read('f'))
  })
})

test('a patch of several files has a line for each', async () => {
  const body =
    '*** Add File: a\n+x\n*** Add File: b\n+x\n*** Delete File: c\n*** Update File: d\n*** Move to: e\n@@\n-d\n+D\n*** Update File: link\n@@\n-t\n+T'
  const { chat, home } = await withFiles({ b: Buffer.from([0, 255]), c: 'c\n', d: 'd\n', e: 'lost\n' }, [patch(body)])
  const target = join(scratch(), 'target')
  writeFileSync(target, 't\n')
  symlinkSync(target, join(home, 'link'))
  await chat.send('go')
  const { prompt } = await chat.prompt()
  expect(prompt.text.split('\n')).toEqual([
    'Create a',
    'Overwrite b (a binary file of 2 bytes)',
    'Delete c',
    'Rename d to e, overwriting that file, and edit it',
    `Edit link (a link leads to ${target})`,
  ])
  expect(prompt.diff.match(/^[-+]\w+$/gm)).toEqual(['+x', '+x', '-c', '-lost', '-d', '+D', '-t', '+T'])
})

test('patches that run unasked show what they overwrote', async () => {
  const steps = [
    '*** Add File: f\n+b',
    '*** Add File: f\n+c',
    '*** Add File: new\n+n',
    '*** Update File: m\n*** Move to: g\n@@\n m',
    '*** Add File: f\n+a',
  ]
  const { chat, diffs } = await withFiles({ f: 'a\n', g: 'lost\n', m: 'm\n' }, steps.map(patch), FREE)
  await chat.turn('go')
  expect(await diffs()).toEqual([
    '--- f\n+++ f\n@@ -1,1 +1,1 @@\n-a\n+b\n',
    '--- f\n+++ f\n@@ -1,1 +1,1 @@\n-b\n+c\n',
    '--- /dev/null\n+++ new\n@@ -0,0 +1,1 @@\n+n\n',
    '--- g\n+++ /dev/null\n@@ -1,1 +0,0 @@\n-lost\n--- m\n+++ g\n',
    '--- f\n+++ f\n@@ -1,1 +1,1 @@\n-c\n+a\n',
  ])
})

test.each([
  ['a patch', patch('*** Add File: f\n+new'), 'Overwrite f'],
  ['a plain rm', run('rm f'), 'Delete f'],
])('%s is refused if its file changed while the approval was open', async (_, step, title) => {
  const { chat, home, model, answer, read } = await withFiles({ f: 'a\n' }, [step])
  await chat.send('go')
  expect((await chat.prompt()).text).toBe(title)
  writeFileSync(join(home, 'f'), 'typed meanwhile\n')
  await answer({ decision: 'allow' })
  await chat.status('idle')
  expect(read('f')).toBe('typed meanwhile\n')
  expect(heard(model).at(-1)).toContain('a file changed after the user was shown')
})

test("a subagent's overwrite is described too", async () => {
  const { chat, model } = await withFiles({ f: 'old\n' }, [])
  const parent = inOrder([{ tool: 'multi_agent_v1.spawn_agent', input: { message: 'Dig' } }])
  model.script = (request) =>
    JSON.stringify(request.body.client_metadata).includes('parent_thread_id')
      ? [patch('*** Add File: f\n+new')]
      : parent(request)
  await chat.send('go')
  expect((await chat.prompt()).prompt).toMatchObject({
    text: 'Overwrite f',
    diff: expect.stringContaining('-old\n+new\n'),
  })
})

describe('a grant', () => {
  const FOR_CHAT = { decision: 'allow', forChat: true }

  test.each([
    ['a delete', '*** Delete File: a'],
    ['a rename', '*** Update File: a\n*** Move to: b\n@@\n x'],
  ])('for editing does not cover %s', async (_, body) => {
    const { chat, home, answer } = await withFiles({}, [patch('*** Add File: a\n+x'), patch(body)])
    await chat.send('go')
    await answer(FOR_CHAT)
    expect((await chat.prompt()).prompt.scope).toBeUndefined()
    expect(existsSync(join(home, 'a'))).toBe(true)
  })

  test("does not answer the user's own prompt rule", async () => {
    const { chat, env, answer } = await withFiles({}, [run('touch a'), say('Done'), run('touch a')])
    await chat.send('go')
    await answer(FOR_CHAT)
    expect((await chat.status('idle')).state.allowed).toHaveLength(1)
    mkdirSync(join(env.CODEX_HOME, 'rules'))
    writeFileSync(
      join(env.CODEX_HOME, 'rules/own.rules'),
      'prefix_rule(pattern=["touch"], decision="prompt", justification="Mind it")',
    )
    await chat.restart()
    await chat.send('again')
    const { prompt } = await chat.prompt()
    expect([prompt.reason, prompt.scope]).toEqual([expect.stringContaining('Mind it'), undefined])
  })

  test('for a command names its folder and its way out of the sandbox, and holds only for those', async () => {
    const leaving = (more) => run('touch a', { sandbox_permissions: 'require_escalated', ...more })
    const steps = [leaving(), leaving(), leaving({ workdir: 'sub' }), leaving({ justification: 'To write' })]
    const { chat, home, answer } = await withFiles({}, steps, 'on-request read-only')
    mkdirSync(join(home, 'sub'))
    await chat.send('go')
    for (const place of [`${home}, perhaps outside`, `${home}/sub, perhaps outside`, `${home}, outside`]) {
      expect((await chat.prompt()).text).toContain(`It runs in ${place} the sandbox.`)
      await answer(FOR_CHAT)
    }
  })
})

describe('the mode in force', () => {
  test.each([
    [undefined, '', 'on-request read-only'],
    ['untrusted plan', 'sandbox_mode = "workspace-write"', 'plan'],
    [undefined, 'approvals_reviewer = "auto_review"', 'on-request read-only auto_review'],
  ])('with the mode %s and the setting %j is %s', async (permissionMode, settings, inForce) => {
    const { chat } = await codexChat(undefined, { permissionMode, settings })
    expect((await chat.turn('go')).state.inForce).toEqual({
      model: 'gpt-5.5',
      effort: 'medium',
      permissionMode: inForce,
    })
  })

  test("is the agent's own where the chat leaves it undefined", async () => {
    const { agent, home } = await codexWorld(undefined, { permissionMode: ASKING, model: 'own' })
    const { events } = bareSession(agent, home, undefined, { model: undefined, permissionMode: undefined })
    await expect.poll(() => events).toContainEqual({ type: 'in_force', model: 'own', permissionMode: ASKING })
  })
})
