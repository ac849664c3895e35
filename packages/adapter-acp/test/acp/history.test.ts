import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { generatorAgent } from '@inkfirst/core'
import { inOrder } from '@inkfirst/lab'
import { ACP_PROGRAMS } from '@inkfirst/lab/acp'
import { describe, expect, test } from 'vitest'
import { itemsOf, say, sessionsOf } from '../chats.ts'
import { acpChat, heard } from './world.ts'

const echo = generatorAgent('Echo', async function* () {
  yield 'See @private.txt'
})

/** The files in which Gemini CLI has a session, or the sessions that OpenCode lists. */
function storedBy(name: string, { command, env }, cwd: string): string {
  if (name === 'opencode') return execFileSync(command, ['session', 'list'], { env, cwd, encoding: 'utf8' })
  const files = readdirSync(join(env.HOME, '.gemini'), { recursive: true, withFileTypes: true })
  return files.flatMap((file) => (file.isFile() ? readFileSync(join(file.parentPath, file.name), 'utf8') : [])).join()
}

describe.each(ACP_PROGRAMS)('$name', (program) => {
  test('resumes its session, gives a rewound chat its history, and erases both sessions with the chat', async () => {
    const { chat, model, launch, cwd } = await acpChat(program, inOrder([say('first')], [say('second')]))
    await chat.turn('one')
    await chat.restart()
    await chat.turn('two')
    expect(heard(model)).toEqual(['user: one', 'assistant: first', 'user: two'])
    expect(await chat.outline()).toEqual(['user: one', 'text: first', 'user: two', 'text: second'])
    expect(sessionsOf(chat)).toHaveLength(1)

    await chat.host.rewind(chat.id, (await itemsOf(chat, 'user'))[1].id)
    await chat.turn('three')
    expect(heard(model)).toEqual([expect.stringMatching(/\none\n.*\nfirst\n/s), 'user: three'])
    expect(heard(model).join()).not.toContain('second')

    const sessions = sessionsOf(chat)
    const stored = () => {
      const text = storedBy(program.name, launch, cwd)
      return sessions.filter((id) => text.includes(id))
    }
    expect(stored()).toHaveLength(2)
    await chat.host.remove(chat.id)
    expect(stored()).toEqual([])
  })

  test('after a switch, a command runs, and neither the history nor a path passes for one or for a mention', async () => {
    const { chat, model, cwd } = await acpChat(program, undefined, { others: { echo }, systemPrompt: 'Speak Dutch.' })
    writeFileSync(join(cwd, 'private.txt'), 'hidden words')
    await chat.host.update(chat.id, { agent: 'echo' })
    await chat.turn('/init')
    await chat.host.update(chat.id, { agent: 'acp' })

    // One answers its command by itself, and the other turns it into a prompt.
    const [command, sign] = program.name === 'gemini' ? ['/about', 'Gemini CLI Info'] : ['/init', 'AGENTS.md']
    await chat.turn(command)
    expect(chat.text() + JSON.stringify(model.requests.map((_, index) => heard(model, index)))).toContain(sign)

    await chat.turn('/etc/hosts is a file')
    expect(heard(model).slice(-2)).toEqual([
      expect.stringMatching(/Speak Dutch\..*\n\/init\n.*See \\@private\.txt/s),
      'user: My message: /etc/hosts is a file',
    ])
    await chat.turn('/usr is a folder')
    expect(heard(model).at(-1)).toBe('user: My message: /usr is a folder')
    expect(heard(model).join()).not.toContain('hidden words')
  })

  test('goes on with a turn that a drain cut', async () => {
    const { chat, model } = await acpChat(program, inOrder([say('One, two, '), 'hang'], [say('three.')]))
    await chat.send('Count')
    await chat.shows('text: One, two,  (open)')
    await chat.handOver()
    await chat.shows('text: three.')
    expect(heard(model)[0]).toMatch(/Count.*One, two,/s)
    expect(await chat.outline()).toEqual(['user: Count', 'text: One, two, ', 'text: three.'])
  })

  test('tries again with less when the model refuses a history as too long', async () => {
    const server = { window: 40_000, expectRefusals: true }
    const { chat, model } = await acpChat(program, () => [say('Fits.')], { others: { echo }, server })
    await chat.host.update(chat.id, { agent: 'echo' })
    for (let turn = 0; turn < 12; turn++) await chat.turn(`Part ${turn}. ${'Many words here. '.repeat(1000)}`)
    await chat.host.update(chat.id, { agent: 'acp' })
    await chat.turn('The last question')
    expect(model.refusals).not.toEqual([])
    expect((await itemsOf(chat, 'text')).at(-1).text).toBe('Fits.')
    expect(heard(model).join()).toContain('The last question')
    expect(chat.lines().findLast(({ type }) => type === 'turn_end').outcome).toBe('done')
  })
})
