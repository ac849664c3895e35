import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { answer, itemsOf } from './chats.ts'
import { permission, scriptedChat, update } from './scripted.ts'

const done = update('tool_call_update', { toolCallId: 'call', status: 'completed' })
const run = (command: string, kinds?: string[]) =>
  permission({ kind: 'execute', title: 'Run', rawInput: { command } }, kinds)
const chosen = (replies) => replies.map(({ outcome }) => outcome.optionId ?? outcome.outcome)

test('a grant is for the same input, and the program is only ever answered for once', async () => {
  const { chat, replies } = await scriptedChat({ go: [run('make'), done, run('make'), done, run('make clean')] })
  await chat.send('go')
  await answer(chat, { decision: 'allow', forChat: true })
  expect((await answer(chat, { decision: 'deny' })).input).toEqual({ command: 'make clean' })
  await chat.status('idle')
  expect(chosen(replies())).toEqual(['allow_once', 'allow_once', 'reject_once'])
  expect((await itemsOf(chat, 'tool')).map(({ status }) => status)).toEqual(['done', 'done', 'error'])
})

test('a call that can only be allowed for good is denied, with a notice', async () => {
  const { chat, replies } = await scriptedChat({ go: [run('make', ['allow_always', 'reject_always'])] })
  await chat.turn('go')
  expect(chosen(replies())).toEqual(['cancelled'])
  expect((await itemsOf(chat, 'notice'))[0].text).toMatch(/no way to allow it only once/)
})

const diff = (path: string, oldText: string | null, newText: string) => ({ type: 'diff', path, oldText, newText })

test.each([
  [
    'every file',
    { kind: 'edit', content: [diff('a', 'one\ntwo\n', 'x\n'), diff('b', null, 'y\n')] },
    'Overwrite a\nCreate b',
    /-two.*\+y/s,
    true,
  ],
  [
    'what a "new" file overwrites',
    { kind: 'edit', content: [diff('a', null, 'x\n')] },
    'Overwrite a',
    /-one\n-two/,
    true,
  ],
  ['a part of a file as an edit', { kind: 'edit', content: [diff('a', 'two\n', 'x\n')] }, 'Edit a', /-two\n\+x/, true],
  [
    'a file that has no diff',
    { kind: 'edit', content: [diff('b', null, 'y\n')], locations: [{ path: 'a' }] },
    'Do it\nCreate b\na',
    /\+y/,
    false,
  ],
  ['what is deleted', { kind: 'delete', locations: [{ path: 'a' }] }, 'Delete a', /-one\n-two/, false],
  ['an edit that is not described', { kind: 'edit', locations: [{ path: 'a' }] }, 'Do it\na', /^$/, false],
  ['a command that has only a title', { kind: 'execute' }, 'Do it', /^$/, false],
])('an approval shows %s', async (_, call, text, changes, isGrantable) => {
  const { chat, home } = await scriptedChat({ go: [permission({ title: 'Do it', ...call })] })
  writeFileSync(join(home, 'a'), 'one\ntwo\n')
  await chat.send('go')
  const { prompt } = await chat.prompt()
  expect([prompt.text, prompt.diff ?? '', prompt.scope !== undefined]).toEqual([
    text,
    expect.stringMatching(changes),
    isGrantable,
  ])
})

test('leaving plan mode shows the plan, and a form is put as questions', async () => {
  const content = [{ type: 'content', content: { type: 'text', text: '# Plan' } }]
  const requestedSchema = { type: 'object', properties: { count: { type: 'integer' } } }
  const form = { ask: 'elicitation/create', params: { mode: 'form', message: 'How many?', requestedSchema } }
  const { chat, replies } = await scriptedChat({ go: [permission({ kind: 'switch_mode', content }), done, form] })
  await chat.send('go')
  expect((await answer(chat)).plan).toBe('# Plan')
  await answer(chat, { decision: 'reply', answers: { count: ['3'] } })
  await chat.status('idle')
  expect(replies()[1]).toEqual({ action: 'accept', content: { count: 3 } })
})

test('a request outside a turn is cancelled unasked', async () => {
  const { chat, replies } = await scriptedChat({ go: [{ result: { stopReason: 'end_turn' } }, run('make')] })
  await chat.turn('go')
  await expect.poll(() => chosen(replies())).toEqual(['cancelled'])
  expect(await chat.outline()).toEqual(['user: go'])
})
