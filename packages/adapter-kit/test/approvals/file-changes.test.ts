import { execFileSync } from 'node:child_process'
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseDiff, patched, scratch } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { previewChanges } from '../../src/approvals/file-changes.ts'
import { previewCommand } from '../../src/approvals/file-commands.ts'
import { fileOnDisk } from '../../src/approvals/file-on-disk.ts'
import { hunksBetween } from '../../src/diff/index.ts'

function folder() {
  const cwd = scratch()
  for (const name of ['a', 'b c', 'two\nlines']) writeFileSync(join(cwd, name), 'text\n')
  writeFileSync(join(cwd, 'binary'), Buffer.from([1, 0, 2]))
  writeFileSync(join(cwd, 'huge'), Buffer.alloc(3_000_000, 'x'))
  mkdirSync(join(cwd, 'sub'))
  symlinkSync('a', join(cwd, 'link'))
  symlinkSync('loop', join(cwd, 'loop'))
  execFileSync('mkfifo', [join(cwd, 'pipe')])
  return cwd
}

const writing = (cwd, name) =>
  previewChanges([{ kind: 'write', file: fileOnDisk(join(cwd, name)), after: 'new\n' }], cwd)

test.each([
  ['binary', 'a binary file of 3 bytes'],
  ['huge', 'a large file of 3,000,000 bytes'],
  ['loop', 'an unreadable file'],
])("an overwrite of %s says that its content is lost and can't be shown", (name, summary) => {
  const { text, diff } = writing(folder(), name)
  expect(text).toMatch(new RegExp(`^Overwrite ${name} \\(.*${summary}\\)$`))
  expect(diff).toContain(`can't be shown: it is ${summary}.\n@@ -0,0 +1,1 @@\n+new\n`)
})

test('a pipe is not opened, and no grant covers a write to it', () => {
  expect(writing(folder(), 'pipe')).toMatchObject({
    text: 'Write to pipe (a pipe, socket or device)',
    scope: undefined,
  })
})

test("a line break in a file's name adds no line to the title or the diff", () => {
  const { text, diff } = writing(folder(), 'two\nlines')
  expect([text, diff.split('\n').length]).toEqual(['Overwrite "two\\nlines"', 6])
})

test('an rm of more text than a prompt should hold is left as a command', () => {
  const cwd = scratch()
  for (const name of 'abc') writeFileSync(join(cwd, name), 'x'.repeat(2_000_000))
  expect(['rm a b', 'rm a b c'].map((command) => previewCommand(command, cwd, cwd)?.text)).toEqual([
    'Delete a\nDelete b',
    undefined,
  ])
})

test('two long texts with nothing in common get a true diff', () => {
  const [before, after] = ['a', 'b'].map((word) => Array.from({ length: 100_000 }, (_, n) => word + n).join('\n'))
  expect(patched(before, parseDiff(hunksBetween(before, after))[0])).toBe(after)
})

test.each([
  ["rm -f a 'b c'", 'Delete a\nDelete b c'],
  ['rm link', 'Delete the link link, but not the file that it leads to'],
  ['mv a new', 'Rename a to new'],
  ['mv a sub', 'Rename a to sub/a'],
  ['mv a "b c"', 'Rename a to b c, overwriting that file'],
  ...[
    'rm a; rm huge',
    'rm a\nrm huge',
    'rm *',
    'rm "$a"',
    "rm a'b c'",
    'rm -r sub',
    'rm sub/../a',
    'rm link/',
    'mv -n a huge',
    'mv a link',
    'mv a huge sub',
    'rm missing',
  ].map((command) => [command, undefined]),
])('the command %j is described as %j', (command, text) => {
  const cwd = folder()
  expect(previewCommand(command, cwd, cwd)?.text).toBe(text)
})
