import { mkdirSync, writeFileSync } from 'node:fs'
import { delimiter, join, relative } from 'node:path'
import { clearedEnv, inkfirst, scratch } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { installedAcpAgents, parseAcpFlag } from '../src/acp-agents.ts'

test.each([
  ['mine=agent', ['agent']],
  ['mine=  agent   --acp a=b ', ['agent', '--acp', 'a=b']],
  [
    `mine="/my tools/agent" --say='it "is"' "a \\"b\\"" '' two\\ words`,
    ['/my tools/agent', '--say=it "is"', 'a "b"', '', 'two words'],
  ],
  ['mine=C:\\tools\\agent.exe $HOME *', ['C:\\tools\\agent.exe', '$HOME', '*']],
])('--acp %s is split into its words', (flag, [command, ...args]) => {
  expect(parseAcpFlag(flag)).toEqual({ mine: { command, args, label: 'mine' } })
})

test.each([
  ['agent --acp', /NAME=COMMAND ARGS/],
  ['my name=agent', /NAME=COMMAND ARGS/],
  ['mine= ', /Give a command after "mine="/],
  ['mine=agent "open', /quote that is not closed/],
  ['claude=agent', /named claude already/],
  ['first=agent', /named first already/],
])('--acp %s is refused', (flag, words) => {
  expect(() => parseAcpFlag(flag, parseAcpFlag('first=agent'))).toThrow(words)
})

test('serve exits with the reason for a bad --acp', async () => {
  const { code, stderr } = await inkfirst(clearedEnv(scratch()), 'serve', '--acp', 'a=one', '--acp', 'a=two')
  expect([code, stderr]).toEqual([1, expect.stringMatching(/--acp.*named a already/)])
})

test('only a program in an absolute folder of the PATH is offered, unless other folders are named', () => {
  const [bin, other] = [scratch(), scratch()]
  mkdirSync(join(other, 'gemini'))
  writeFileSync(join(other, 'opencode'), '')
  writeFileSync(join(bin, 'gemini'), '', { mode: 0o755 })
  const PATH = [other, bin].join(delimiter)
  expect(installedAcpAgents({ PATH })).toEqual({ gemini: { command: join(bin, 'gemini'), args: ['--acp'] } })
  expect(installedAcpAgents({ PATH: relative('.', bin) })).toEqual({})
  expect(installedAcpAgents({ PATH, INKFIRST_ACP_PATH: '' })).toEqual({})
})
