import { mkdirSync, writeFileSync } from 'node:fs'
import { delimiter, dirname, join, relative } from 'node:path'
import { scratch } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { windowsCommand } from '../../src/program/windows-command.ts'

const NPM_SHIM =
  '@ECHO off\r\nIF EXIST "%dp0%\\node.exe" (\r\n)\r\n"%_prog%"  "%dp0%\\node_modules\\tool\\cli.js" %*\r\n'
const PNPM_SHIM = '@SETLOCAL\r\n"%~dp0\\node.exe"  "%~dp0\\..\\tool\\cli.js" %*\r\n'

function disk(files) {
  const root = scratch()
  const at = (name) => join(root, name)
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(at(name)), { recursive: true })
    writeFileSync(at(name), text)
  }
  return { at, env: { Path: [at('a'), `"${at('b')}"`].join(delimiter) } }
}

test.each([
  ['a program', { 'b/tool.exe': '' }, ['b/tool.exe']],
  [
    "npm's shim",
    { 'a/tool.cmd': NPM_SHIM, 'b/tool.exe': '', 'b/node.exe': '' },
    ['b/node.exe', 'a/node_modules/tool/cli.js'],
  ],
  ["pnpm's shim", { 'a/node.exe': '', 'b/tool.cmd': PNPM_SHIM, 'b/node.exe': '' }, ['b/node.exe', 'tool/cli.js']],
  ['a shim that will fail for want of Node', { 'b/tool.cmd': PNPM_SHIM }, ['b/node.exe', 'tool/cli.js']],
  ['the shim of a program', { 'a/tool.cmd': '"%dp0%\\bin\\tool.exe"   %*' }, ['a/bin/tool.exe']],
  ['a program behind another batch file', { 'a/tool.cmd': 'echo hello', 'b/tool.exe': '' }, ['b/tool.exe']],
])('it finds %s on the PATH', (_, files, command) => {
  const { at, env } = disk(files)
  expect(windowsCommand('tool', env)).toEqual(command.map(at))
})

test('a shim may be given by its path', () => {
  const { at, env } = disk({ 'c/tool.cmd': PNPM_SHIM, 'a/node.exe': '' })
  expect(windowsCommand(at('c/tool.cmd'), env)).toEqual([at('a/node.exe'), at('tool/cli.js')])
})

test('a missing program is never left to be found from the current folder', () => {
  const { at } = disk({ 'here/tool.exe': '' })
  const PATH = [relative('.', at('here')), at('a')].join(delimiter)
  expect(windowsCommand('tool', { PATH })).toEqual([at('a/tool')])
})
