import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratch } from '@inkfirst/lab'
import { expect, it, onTestFinished, vi } from 'vitest'

const read = (name: string) => readFileSync(join(import.meta.dirname, name), 'utf8')

it('loads no other package, and takes no more than types from the workspace', () => {
  const sources = readdirSync(import.meta.dirname)
    .filter((name) => !name.endsWith('.test.ts'))
    .map(read)
  const code = sources.join('\n').replaceAll(/^(import|export) type \{[^}]*\} from '.*'$/gm, '')
  const loaded = [...code.matchAll(/\b(?:from |import[ (])'(.*?)'/g)].map((match) => match[1]!)
  expect(loaded).not.toEqual([])
  expect(loaded.filter((name) => !name.startsWith('./'))).toEqual([])
})

it("runs its README's example, which prints what its last comments say", async () => {
  const example = /```js\n(.*?)```/s.exec(read('../README.md'))![1]!
  const [folder, cwd] = [scratch(), process.cwd()]
  const fromSource = example.replaceAll(/@inkfirst\/([\w-]+)/g, join(import.meta.dirname, '../../$1/src/index.ts'))
  writeFileSync(join(folder, 'example.ts'), fromSource)
  process.chdir(folder)
  onTestFinished(() => process.chdir(cwd))
  const printed = vi.spyOn(console, 'log').mockImplementation(() => {})
  await import(join(folder, 'example.ts'))
  expect(printed.mock.calls.map((words) => `// ${words.join(' ')}`)).toEqual(example.match(/^\/\/ .*/gm))
})
