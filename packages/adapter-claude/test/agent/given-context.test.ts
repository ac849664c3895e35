import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratch } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { GivenContext } from '../../src/agent/given-context.ts'

const line = (uuid: string, fields) => `${JSON.stringify({ uuid, ...fields })}\n`
const meta = (text: string) => line(text, { type: 'user', isMeta: true, message: { content: text } })

test('each piece of context is read once, though lines are half written or taken out', async () => {
  const file = join(scratch(), 'session.jsonl')
  const given = new GivenContext(async () => file, meta('old').length)
  const read = async (...lines: string[]) => {
    writeFileSync(file, meta('old') + lines.join(''))
    return (await given.before({ type: 'result' })).map(({ content }) => content[0].text)
  }
  const withdrawn = line('reply', { type: 'assistant', message: { content: 'Withdrawn. '.repeat(20) } })
  expect(await read(meta('a'), withdrawn, meta('b').slice(0, 20))).toEqual(['a'])
  expect(await read(meta('a'), withdrawn, meta('b'))).toEqual(['b'])
  expect(await read(meta('a'), meta('b'), meta('c'))).toEqual(['c'])
})

test('attachments of older versions are put into words, and those that each session makes afresh are left out', async () => {
  const file = join(scratch(), 'session.jsonl')
  const attachments = [
    { type: 'file', filename: 'a.txt', content: { type: 'text', file: { content: 'FILE' } } },
    { type: 'hook_additional_context', hookName: 'Stop', content: ['HOOK'] },
    { type: 'invoked_skills', skills: [{ name: 'greet', content: 'SKILL' }] },
    { type: 'hook_success', hookEvent: 'PreToolUse', content: 'unseen by the model' },
    { type: 'skill_listing', content: 'afresh' },
  ]
  writeFileSync(
    file,
    attachments.map((attachment) => line(attachment.type, { type: 'attachment', attachment })).join(''),
  )
  const events = await new GivenContext(async () => file).before({ type: 'result' })
  expect(events.map(({ content }) => content[0].text.split('\n').slice(1, -1).join(' '))).toEqual([
    'Contents of a.txt: FILE',
    'The Stop hook said: HOOK',
    'The skill greet was loaded: SKILL',
  ])
})
