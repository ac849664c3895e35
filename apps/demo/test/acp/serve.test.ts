import { lastInput, scratch, Served, startModel } from '@inkfirst/lab'
import { geminiCli, openCode } from '@inkfirst/lab/acp'
import { expect, test } from 'vitest'

test('serve offers the programs that it finds and those of --acp, and a chat runs on one', async () => {
  const home = scratch()
  const model = await startModel(geminiCli.dialect, (request) => [{ text: [`Heard ${lastInput(request).text}`] }])
  const gemini = geminiCli.launch(home, model)
  const opencode = openCode.launch(home, await startModel(openCode.dialect))
  const flags = ['--no-semantic', '--acp', `mine="${gemini.command}" --acp`, '--acp', 'gone=/nowhere/agent']
  const served = await Served.start({ ...gemini.env, ...opencode.env }, flags)

  // On a busy machine, the first list may give up waiting for what a program offers.
  await served.api('/agents')
  const { agents } = await served.api('/agents')
  expect(agents.slice(3).map(({ name, label, problem, modes }) => [name, label, problem, modes.length])).toEqual([
    ['gemini', 'Gemini CLI', undefined, 4],
    ['opencode', 'OpenCode', undefined, 2],
    ['mine', 'mine', undefined, 4],
    ['gone', 'gone', expect.stringMatching(/not installed/), 0],
  ])
  const chat = await served.create('mine')
  await served.send(chat, 'hello')
  expect((await served.status(chat, 'idle')).items.at(-1).text).toBe('Heard hello')
})
