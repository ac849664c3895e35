import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { isAlive, scratch } from '@inkfirst/lab'
import { expect, onTestFinished, test, vi } from 'vitest'
import { ProcessFamily } from '../../src/program/process-family.ts'
import { killOrphans, startProgram } from '../../src/program/program.ts'

function sleeper(env: object) {
  const child = spawn('/bin/sleep', ['120'], { env: { ...env }, detached: true, stdio: 'ignore' })
  onTestFinished(() => void child.kill('SIGKILL'))
  return child.pid!
}

test("a process that has a dead host's pid is neither taken for that host nor killed", async () => {
  const runs = join(scratch(), `inkfirst-runs-${process.getuid()}`)
  vi.stubEnv('TMPDIR', join(runs, '..'))
  onTestFinished(() => void vi.unstubAllEnvs())
  const mark = randomUUID()
  const [orphan, bystander] = [sleeper({ INKFIRST_RUN: mark }), sleeper({})]
  mkdirSync(runs)
  writeFileSync(join(runs, `${bystander}_1_${mark}`), '')
  await killOrphans()
  expect([isAlive(orphan), isAlive(bystander), readdirSync(runs)]).toEqual([false, true, []])
})

/** Takes the branch for another system, where scripts stand in for its tools. Returns what they were called with. */
function actAs(platform, tools) {
  const root = scratch()
  mkdirSync(join(root, 'System32'))
  for (const [name, script] of Object.entries<string>(tools))
    writeFileSync(join(root, name), `#!/bin/sh\necho "$@" >> ${root}/calls\n${script}`, { mode: 0o755 })
  vi.stubEnv('PATH', `${root}:${process.env.PATH}`)
  for (const name of ['SystemRoot', 'TMPDIR']) vi.stubEnv(name, root)
  onTestFinished(() => void vi.unstubAllEnvs())
  vi.spyOn(process, 'platform', 'get').mockReturnValue(platform)
  return () => readFileSync(join(root, 'calls'), 'utf8').trim().split('\n')
}

test('without /proc, two calls of ps find a family among any number of processes', async () => {
  const [mark, since] = [randomUUID(), Date.now() - 5000]
  const [member] = [sleeper({ INKFIRST_RUN: mark }), sleeper({}), sleeper({})]
  // Linux spells the option -E as e.
  const translate = process.platform === 'linux' ? '[ "$1" = -Eww ] && shift && set -- eww "$@"' : ''
  const calls = actAs('darwin', { ps: `${translate}\nexec /bin/ps "$@"` })
  expect(await new ProcessFamily(mark, since).find()).toMatchObject([{ pid: member, parent: process.pid }])
  expect(calls()).toHaveLength(2)
})

test('a program ends even if taskkill fails, and taskkill is never given a pid that is free again', async () => {
  const calls = actAs('win32', { 'System32/taskkill.exe': 'exit 1' })
  const [over, running] = [startProgram('/bin/sleep', ['0'], {}), startProgram('/bin/sleep', ['120'], {})]
  await over.ended
  over.kill()
  running.kill()
  await running.ended
  expect(calls()).toEqual([`/pid ${running.child.pid} /t /f`])
})
