import { mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { scratch } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { editScope } from '../../src/approvals/edit-scope.ts'

test('allowing edits in a folder covers no path that leads out of it or to a hidden file', () => {
  const [cwd, outside] = [scratch(), scratch()]
  mkdirSync(join(cwd, '.git'))
  const links = { out: outside, hooks: '.git', dangling: join(outside, 'new'), loop: 'loop', near: 'src' }
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(cwd, name))
  const isCovered = (path: string) => editScope([path], cwd) === `creating, overwriting and editing files in ${cwd}`
  const inside = ['a.ts', join(cwd, 'src/new/b.ts'), 'near/c.ts']
  const others = [
    'out/a',
    'hooks/pre-commit',
    'dangling',
    'loop/a',
    '.env',
    '../a',
    'out/../a',
    '~/a',
    'GIT~1/a',
    outside,
  ]
  expect([...inside, ...others].filter(isCovered)).toEqual(inside)
})

test('a folder that is reached through a link, as /tmp is on macOS, covers its files under either name', () => {
  const [real, cwd] = [scratch(), join(scratch(), 'link')]
  symlinkSync(real, cwd)
  expect(editScope([join(real, 'a'), join(cwd, 'b')], cwd)).toBe(`creating, overwriting and editing files in ${cwd}`)
  expect(editScope(['a', '.env'], cwd)).toBe(
    `creating, overwriting and editing ${join(real, 'a')}, ${join(real, '.env')}`,
  )
})

test("a `..` in a link's target is taken after the links before it, as a write takes it", () => {
  const [cwd, outside] = [scratch(), scratch()]
  const links = { hooks: '.git/hooks', todo: 'hooks/../config', out: join(outside, 'sub'), notes: 'out/../rc' }
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(cwd, name))
  expect(editScope(['todo'], cwd)).toBe(`creating, overwriting and editing ${join(cwd, '.git/config')}`)
  expect(editScope(['notes'], cwd)).toBe(`creating, overwriting and editing ${join(outside, 'rc')}`)
  expect(editScope(['out/../rc'], cwd)).not.toBe(editScope(['src/../rc'], cwd))
})
