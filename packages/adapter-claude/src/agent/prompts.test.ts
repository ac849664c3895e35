import { join } from 'node:path'
import { scratch } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { promptFor } from './prompts.ts'

test('an edit is allowed for the whole folder, and that of a hidden file for itself', () => {
  const cwd = scratch()
  expect(promptFor('Write', { file_path: 'a.ts' }, cwd).scope).toBe(`editing files in ${cwd}`)
  expect(promptFor('Edit', { file_path: '.env' }, cwd).scope).toBe(`editing ${join(cwd, '.env')}`)
})
