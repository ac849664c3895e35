import { mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { scratch } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { promptFor } from './prompts.ts'

test('allowing edits in a folder covers no path that leads out of it or to a hidden file', () => {
  const [cwd, outside] = [scratch(), scratch()]
  mkdirSync(join(cwd, '.git'))
  const links = { out: outside, hooks: '.git', dangling: join(outside, 'new'), loop: 'loop', near: 'src' }
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(cwd, name))
  const isCovered = (path: string) => promptFor('Write', { file_path: path }, cwd).scope === `editing files in ${cwd}`
  const inside = ['a.ts', join(cwd, 'src/new/b.ts'), 'near/c.ts']
  const others = ['out/a', 'hooks/pre-commit', 'dangling', 'loop/a', '.env', '../a', 'out/../a', '~/a', outside]
  expect([...inside, ...others].filter(isCovered)).toEqual(inside)
})
