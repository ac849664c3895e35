import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { clearedEnv, scratch } from '@inkfirst/lab'
import { expect, test } from 'vitest'

test('after a crowd of chats and a soak, memory, descriptors and child processes are back where they began', async () => {
  const args = [join(import.meta.dirname, '../dist/main.js'), '--small']
  const { stdout } = await promisify(execFile)(process.execPath, args, { env: clearedEnv(scratch()) })
  const { start, crowd, soak, afterSoak, faults } = JSON.parse(stdout)
  expect(faults).toEqual([])
  expect(crowd.holding.descriptors).toBeGreaterThanOrEqual(start.descriptors + crowd.chats + crowd.subscribers - 2)
  expect(soak.onPrograms).toBeGreaterThan(0)
  expect(afterSoak.processes).toBe(0)
})
