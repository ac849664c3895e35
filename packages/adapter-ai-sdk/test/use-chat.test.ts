import { Chat, useChat } from '@ai-sdk/react'
import { connectChat } from '@inkfirst/adapter-ai-sdk/transport'
import { renderHook } from '@testing-library/react/pure'
import { Window } from 'happy-dom'
import { StrictMode, useEffect, useMemo } from 'react'
import { expect, onTestFinished, test, vi } from 'vitest'
import { App, lines, modelAgent } from './setup.ts'

// Only the DOM is happy-dom's, since the server in this process needs Node's own fetch and streams.
const window = new Window()
vi.stubGlobal('window', window).stubGlobal('document', window.document)

function mount(app) {
  const usePage = () => {
    const chat = useMemo(() => connectChat(Chat, { id: 'chat', ...app.options() }), [])
    useEffect(() => chat.disconnect, [chat])
    return useChat({ chat, resume: true })
  }
  const page = renderHook(usePage, { wrapper: StrictMode })
  onTestFinished(page.unmount)
  return page
}

const expectPage = ({ result }, ...expected) =>
  expect.poll(() => [result.current.status, ...lines(result.current)]).toEqual(expected)

test('useChat sends, survives an unmount, resumes, stops and regenerates', async () => {
  let goOn
  const wait = new Promise((resolve) => (goOn = resolve))
  const { agent } = await modelAgent([[{ text: ['one'] }, { wait }, { text: ['two'] }, 'hang']])
  const app = new App(agent)
  const first = mount(app)
  void first.result.current.sendMessage({ text: 'go' })
  await expectPage(first, 'streaming', 'user: go', 'assistant: one')
  first.unmount()

  const second = mount(app)
  await expectPage(second, 'streaming', 'user: go', 'assistant: one')
  goOn()
  await expectPage(second, 'streaming', 'user: go', 'assistant: one|two')
  expect(app.journal.types()).not.toContain('stop')
  await second.result.current.stop()
  await expectPage(second, 'ready', 'user: go', 'assistant: one|two|[stopped]')
  expect(app.journal.lines().findLast(({ type }) => type === 'turn_end').outcome).toBe('stopped')

  await second.result.current.regenerate()
  await expectPage(second, 'ready', 'user: go', 'assistant: ok')
  await expectPage(mount(app), 'ready', 'user: go', 'assistant: ok')
})
