import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { imageBlock, inOrder, isAlive, png, scratch, stubbornCommand } from '@inkfirst/lab'
import { ACP_PROGRAMS } from '@inkfirst/lab/acp'
import { describe, expect, test } from 'vitest'
import { answer, errorOf, itemsOf, say } from '../chats.ts'
import { acpChat, heard } from './world.ts'

const KEY = 'sk-live-Zq8vT3mK9xW2pL7nR4bY6cD1'

describe.each(ACP_PROGRAMS)('$name', (program) => {
  test('a turn has its image, thinking, approved command, text and usage, and no credential', async () => {
    const command = 'touch made; cat key'
    const script = inOrder([{ thinking: ['Hm'] }, say('I will ', 'look.'), program.shell(command)], [say('Done.')])
    const { chat, cwd, model } = await acpChat(program, script, { env: { SERVICE_API_KEY: KEY } })
    writeFileSync(join(cwd, 'key'), KEY)
    await chat.host.send(chat.id, { id: 'one', content: [imageBlock(png(8, 8)), { type: 'text', text: 'Look' }] })
    await chat.prompt()
    expect(existsSync(join(cwd, 'made'))).toBe(false)
    expect(await answer(chat)).toMatchObject({ text: `Run ${command}`, scope: `running ${command} in ${cwd}` })

    const { items, state } = await chat.status('idle')
    expect(items.map(({ kind }) => kind)).toEqual(['user', 'thinking', 'text', 'tool', 'prompt', 'text'])
    expect(items[3]).toMatchObject({ name: program.shell('').tool, input: { command }, details: { title: command } })
    expect(items[3].text).toContain('[secret: SERVICE_API_KEY]')
    expect(chat.text()).not.toContain(KEY)
    expect(heard(model, 0)).toContain('user: [image]')
    expect(state.usage.outputTokens).toBeGreaterThan(0)
    expect(state.context).toEqual({ tokens: expect.any(Number), window: expect.any(Number) })
    expect(state.inForce.permissionMode).toBe({ gemini: 'default', opencode: 'build' }[program.name])
  })

  test('an edit shows its diff, is refused if stale or denied, and a grant is the host’s to take back', async () => {
    const { chat, cwd, model } = await acpChat(program)
    const file = join(cwd, 'notes.txt')
    const write = (text: string) => {
      model.script = inOrder([program.write(file, text)])
      return chat.send(`Write ${text}`)
    }
    writeFileSync(file, 'old\n')

    await write('stale\n')
    await chat.prompt()
    writeFileSync(file, 'mine\n')
    expect(await answer(chat)).toMatchObject({
      text: 'Overwrite notes.txt',
      diff: expect.stringMatching(/-old\n\+stale/),
    })
    await chat.status('idle')
    expect(heard(model).at(-1)).toMatch(/a file changed/)

    await write('denied\n')
    await answer(chat, { decision: 'deny', reason: 'Use tabs' })
    await chat.status('idle')
    expect([readFileSync(file, 'utf8'), heard(model).at(-1)]).toEqual(['mine\n', expect.stringMatching(/Use tabs$/)])

    await write('granted\n')
    await answer(chat, { decision: 'allow', forChat: true })
    await chat.status('idle')
    await write('unasked\n')
    await chat.status('idle')
    expect(readFileSync(file, 'utf8')).toBe('unasked\n')
    expect((await itemsOf(chat, 'tool')).at(-1).diff).toMatch(/-granted\n\+unasked/)

    await chat.host.revoke(chat.id, (await chat.host.grants(chat.id))[0].id)
    await write('asked\n')
    expect((await chat.prompt()).prompt.diff).toContain('+asked')
  })

  test('the tool of an added MCP server waits for approval, which shows its input', async () => {
    const file = join(scratch(), 'made')
    const args = [join(import.meta.dirname, 'mcp-server.mjs'), file]
    const tool = { gemini: 'mcp_files_make', opencode: 'files_make' }[program.name]
    const { chat } = await acpChat(program, inOrder([{ tool, input: { text: 'zebra' } }]), {
      mcpServers: [{ name: 'files', command: process.execPath, args, env: [] }],
    })
    await chat.send('Make it')
    await chat.prompt()
    expect(existsSync(file)).toBe(false)
    expect(JSON.stringify(await answer(chat))).toContain('zebra')
    await chat.status('idle')
    expect(readFileSync(file, 'utf8')).toBe('zebra')
  })

  test('Stop ends every process, and the next turn knows what was said', async () => {
    const { chat, cwd, model } = await acpChat(program)
    const { command, pids } = stubbornCommand(cwd)
    writeFileSync(join(cwd, 'stubborn.sh'), command)
    model.script = inOrder([say('Starting it.'), program.shell('sh stubborn.sh')])
    await chat.send('Run it')
    await answer(chat)
    const started = await pids()
    await chat.stop()
    await chat.status('idle')
    await expect.poll(() => started.filter(isAlive)).toEqual([])
    expect((await itemsOf(chat, 'tool')).map(({ status }) => status)).toEqual(['stopped'])

    await chat.turn('And now?')
    expect(heard(model).join()).toMatch(/Run it.*Starting it\..*stubborn\.sh.*And now\?/s)
  })

  test('says how to sign in when the API refuses its key', async () => {
    const { chat } = await acpChat(program, () => [{ status: 401, message: 'API key not valid.' }])
    expect(await errorOf(chat, 'Hello')).toMatch(
      new RegExp(`not signed in \\(API key not valid\\)\\. Run \`${program.name}`),
    )
  })
})
