import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { isAlive, scratch } from '@inkfirst/lab'
import { expect, onTestFinished, test, vi } from 'vitest'
import { killOrphans } from './program.ts'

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
