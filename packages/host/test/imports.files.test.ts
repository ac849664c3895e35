import fs, { readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs'
import { TestChat } from '@inkfirst/lab'
import { describe, expect, test, vi } from 'vitest'
import { expectWhole, firstPart, laterPart, oldChat } from './old-chat.ts'

describe('a catch-up that is cut short in its file', () => {
  test('by a power cut cannot keep its position and lose its lines, since they are synced first', async () => {
    const { chat, grow } = oldChat(firstPart)
    await chat.read()
    await grow(...laterPart)
    const real = fs.fdatasync
    let lastBeforePosition
    vi.spyOn(fs, 'fdatasync').mockImplementation((fd, done) => {
      real(fd, (error) => {
        if (chat.types().filter((type) => type === 'source').length === 1) lastBeforePosition = chat.types().at(-1)
        done(error)
      })
    })
    await expectWhole(chat)
    expect(lastBeforePosition).toBe('usage')
  })

  test('by a crash after any line, once or twice, is done again with nothing lost or doubled', async () => {
    const { chat, grow } = oldChat(firstPart)
    await chat.read()
    const imported = chat.lines().length
    await grow(...laterPart)
    await chat.read()
    const lines = readFileSync(chat.file, 'utf8').split(/(?<=\n)/)
    for (let kept = imported; kept < lines.length; kept++) {
      await chat.restart()
      writeFileSync(chat.file, lines.slice(0, kept).join(''))
      await expectWhole(chat)
      await chat.restart()
      truncateSync(chat.file, statSync(chat.file).size - 20)
      await expectWhole(chat)
    }
  })
})

test('the first read is one import across two hosts', async () => {
  const { chat, importer, options, importAll } = oldChat()
  await Promise.all([importAll(), new TestChat(chat.home, options).read()])
  expect(importer.reads).toBe(1)
})
