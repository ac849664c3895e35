import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { inOrder, lastInput, parseDiff, patched, scratch } from '@inkfirst/lab'
import { describe, expect, test } from 'vitest'
import { bash, world } from './world.ts'

const ALLOW = { decision: 'allow' }
const FOR_CHAT = { decision: 'allow', forChat: true }

const edit = (old_string, new_string, replace_all = false) => ({
  tool: 'Edit',
  input: { old_string, new_string, replace_all },
})
const write = (content) => ({ tool: 'Write', input: { content } })
const on = (file_path, { tool, input }) => ({ tool, input: { file_path, ...input } })

/** A chat in which the model is about to make one call on a file. */
async function asking(before, call, options) {
  const setup = await world([], options)
  const file = join(setup.home, 'f')
  if (before !== undefined) writeFileSync(file, before)
  setup.model.script = inOrder([on(file, call)])
  await setup.chat.send('go')
  return { ...setup, file }
}

const lastTool = async (chat) => (await chat.status('idle')).items.findLast(({ kind }) => kind === 'tool')

describe('the diff of an approval, and that of its result, lead to what Claude Code writes', () => {
  test.each([
    ['a new file', undefined, write('a\n'), 'Create f'],
    ['an overwrite', 'a\nb\n', write('c\n'), 'Overwrite f'],
    ['an overwrite of CRLF, with no final newline', 'a\r\nb\r\n', write('a\nb'), 'Overwrite f'],
    ['an overwrite after a byte order mark', '\ufeffa\n', write('b\n'), 'Overwrite f'],
    ['a replace-all', 'x 1\ny\nx 2 x\n', edit('x', 'z', true), 'Replace 3 occurrences in f'],
    ['an edit of CRLF', 'a\r\nb\r\nc\r\n', edit('a\nb', 'x\ny\nz'), 'Edit f'],
    ['an edit beside tabs, with no final newline', '\ta\n\tb', edit('b', 'c'), 'Edit f'],
    ['dollar patterns', 'a\n', edit('a', "$& $1 $$ $'"), 'Edit f'],
    ['curly quotes', 'say “hi”, it’s\n', edit(`say "hi", it's`, `say "yo", it's 'new'`), 'Edit f'],
    ['a deleted line', 'a\nb\nc\n', edit('b', ''), 'Edit f'],
    ['deleted line ends', 'b\nxb\nb', edit('b', '', true), 'Replace 2 occurrences in f'],
    ['an empty old string and no file', undefined, edit('', 'a'), 'Create f'],
    ['an empty old string and a blank file', ' \n', edit('', 'a'), 'Overwrite f'],
  ])('%s', async (_, before, call, title) => {
    const { chat, file, answer } = await asking(before, call)
    const { prompt } = await chat.prompt()
    await answer(ALLOW)
    const result = await lastTool(chat)
    expect([prompt.text, result.status, result.diff]).toEqual([title, 'done', prompt.diff])
    expect(patched(before ?? '', parseDiff(prompt.diff)[0])).toBe(readFileSync(file, 'utf8'))
  })
})

test('an edit that runs unasked has its true diff, with line numbers', async () => {
  const { chat } = await asking(`${'\tsame\r\n'.repeat(249)}\told\r\n`, edit('old', 'new'), {
    permissionMode: 'acceptEdits',
  })
  expect((await lastTool(chat)).diff).toContain(`@@ -247,4 +247,4 @@\n${' \tsame\r\n'.repeat(3)}-\told\r\n+\tnew\r\n`)
})

test('an edit of a file too large to show says so, and has no diff to hide its input', async () => {
  const { chat } = await asking('x\n'.repeat(1_100_000), edit('x', 'y', true))
  const { prompt } = await chat.prompt()
  expect([prompt.text, prompt.diff]).toEqual([
    'Replace every occurrence in f (a large file of 2,200,000 bytes)',
    undefined,
  ])
})

test.each([
  [{ cell_id: 'one', new_source: 'b' }, 'Replace cell 1, and clear its output, in n.ipynb', '-a\n+b\n', ['b']],
  [{ cell_id: 'cell-0', new_source: '', edit_mode: 'delete' }, 'Delete cell 1 and its output from n.ipynb', '-a\n', []],
  [
    { cell_id: 'one', new_source: 'b', edit_mode: 'insert', cell_type: 'markdown' },
    'Insert a markdown cell after cell 1 of n.ipynb',
    '+b\n',
    ['a', 'b'],
  ],
])('a notebook edit %j shows its cell', async (input, title, lines, sources) => {
  const { home, model, chat, answer } = await world()
  const notebook_path = join(home, 'n.ipynb')
  const cells = [{ id: 'one', cell_type: 'code', source: ['a'], outputs: [{ output_type: 'stream', text: 'o' }] }]
  writeFileSync(notebook_path, JSON.stringify({ cells, metadata: {}, nbformat: 4, nbformat_minor: 5 }))
  model.script = inOrder(
    [{ tool: 'Read', input: { file_path: notebook_path } }],
    [{ tool: 'NotebookEdit', input: { notebook_path, ...input } }],
  )
  await chat.send('go')
  expect((await chat.prompt()).prompt).toMatchObject({ text: title, diff: expect.stringContaining(`@@\n${lines}`) })
  await answer(ALLOW)
  expect((await lastTool(chat)).diff).toContain('"cells"')
  expect(JSON.parse(readFileSync(notebook_path, 'utf8')).cells.flatMap(({ source }) => source)).toEqual(sources)
})

test('a write through a linked folder says where it lands', async () => {
  const [{ home, model, chat }, outside] = [await world(), scratch()]
  symlinkSync(outside, join(home, 'out'))
  model.script = inOrder([on(join(home, 'out/a'), write('a'))])
  await chat.send('go')
  expect((await chat.prompt()).text).toContain(join(outside, 'a'))
})

test.each([
  ['an edit', () => edit('a', 'b', true)],
  ['a delete', () => bash('rm f')],
])('%s is refused if its file changed while the approval was open', async (_, call) => {
  const { home, model, chat, answer, said } = await world()
  const file = join(home, 'f')
  writeFileSync(file, 'a\n')
  model.script = inOrder([call().tool === 'Bash' ? call() : on(file, call())])
  await chat.send('go')
  await chat.prompt()
  writeFileSync(file, 'a\nadded\n')
  await answer(ALLOW)
  await chat.status('idle')
  expect(readFileSync(file, 'utf8')).toBe('a\nadded\n')
  expect(said('result')).toEqual([expect.stringContaining('a file changed after the user was shown')])
})

test("a subagent's overwrite is described too", async () => {
  const { home, model, chat } = await world()
  writeFileSync(join(home, 'f'), 'old\n')
  const main = inOrder([
    { tool: 'Agent', input: { description: 'do', prompt: 'Subtask', subagent_type: 'general-purpose' } },
  ])
  model.script = (request) =>
    lastInput(request).text === 'Subtask' ? [on(join(home, 'f'), write('new\n'))] : main(request)
  await chat.send('go')
  expect((await chat.prompt()).prompt).toMatchObject({
    text: 'Overwrite f',
    diff: expect.stringContaining('-old\n+new\n'),
  })
})

describe('a grant', () => {
  const decision = {
    hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'ask', permissionDecisionReason: 'Mind it' },
  }
  const hooks = { PreToolUse: [{ hooks: [{ type: 'command', command: `echo '${JSON.stringify(decision)}'` }] }] }
  const rules = { permissions: { ask: ['Bash(touch:*)'] } }

  test.each([
    ['an ask rule', 'touch a', rules, /“ask” rule/],
    ['an ask rule on part of a command', 'mkdir -p b && touch a', rules, /Bash\(touch:\*\)/],
    ['a hook that asks', 'touch a', { hooks }, /hook.*Mind it/],
  ])('does not answer %s', async (_, command, settings, reason) => {
    const { chat, answer, setSettings } = await world([[bash(command)], [{ text: ['Done.'] }], [bash(command)]])
    await chat.send('go')
    await answer(FOR_CHAT)
    expect((await chat.status('idle')).state.allowed).toHaveLength(1)
    setSettings(settings)
    await chat.restart()
    await chat.send('again')
    const { prompt } = await chat.prompt()
    expect([prompt.reason, prompt.scope]).toEqual([expect.stringMatching(reason), undefined])
  })

  test("is not offered for Claude Code's own safety check", async () => {
    const { home, model, chat } = await world()
    model.script = inOrder([on(join(home, '.bashrc'), write('a'))])
    await chat.send('go')
    const { prompt } = await chat.prompt()
    expect([prompt.reason, prompt.scope]).toEqual([expect.stringContaining('sensitive file'), undefined])
  })

  test('for a command holds neither in another folder nor outside the sandbox', async () => {
    const touch = [bash('touch a')]
    const { home, chat, answer } = await world([
      touch,
      touch,
      [bash('touch a', { dangerouslyDisableSandbox: true })],
      [bash('cd sub')],
      touch,
    ])
    mkdirSync(join(home, 'sub'))
    await chat.send('go')
    await answer(FOR_CHAT)
    expect((await chat.prompt()).text).toBe('Bash outside the sandbox: touch a')
    await answer({ decision: 'deny' })
    expect((await chat.prompt()).text).toBe(`Bash in ${join(home, 'sub')}: touch a`)
    expect(existsSync(join(home, 'sub/a'))).toBe(false)
  })
})
