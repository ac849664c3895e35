import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { scratch } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { listOldChats } from '../../src/files/old-chats.ts'

function folderWith(...files: string[]) {
  const home = scratch()
  for (const file of files) {
    mkdirSync(dirname(join(home, file)), { recursive: true })
    writeFileSync(join(home, file), '')
  }
  const search = { agent: 'a', home, depth: 1, isChat: (path: string) => path.endsWith('.jsonl') }
  const names = async (path?: string) => (await listOldChats(search, path)).map((old) => relative(home, old.path))
  return { home, search, names }
}

test("looks to a fixed depth in the provider's folder, everywhere in a named one, and at any named file", async () => {
  const { home, names } = folderWith('p/a.jsonl', 'p/deep/b.jsonl', 'p/c.txt')
  expect(await names()).toEqual(['p/a.jsonl'])
  expect(await names(home)).toEqual(['p/a.jsonl', 'p/deep/b.jsonl'])
  expect(await names(join(home, 'p/c.txt'))).toEqual(['p/c.txt'])
})

test('a provider that is not installed has no chats, but a named path must exist', async () => {
  const { home, search } = folderWith()
  expect(await listOldChats({ ...search, home: join(home, 'none') })).toEqual([])
  await expect(listOldChats(search, join(home, 'none'))).rejects.toMatchObject({ code: 'not_found' })
})

test('follows a linked project folder, and is not stopped by broken or looping links', async () => {
  const { home, names } = folderWith('p/a.jsonl')
  symlinkSync(folderWith('b.jsonl').home, join(home, 'linked'))
  symlinkSync(join(home, 'gone'), join(home, 'p/broken.jsonl'))
  symlinkSync(join(home, 'p/self.jsonl'), join(home, 'p/self.jsonl'))
  symlinkSync(home, join(home, 'p/up'))
  expect(await names()).toEqual(['linked/b.jsonl', 'p/a.jsonl'])
  expect(await names(home)).toEqual(['p/a.jsonl'])
})

test('a file named for its session has one id wherever it lies, and any other is known by its path', async () => {
  const session = '0a1b2c3d-0000-4000-8000-0123456789ab.jsonl'
  const { search } = folderWith(`p/${session}`, 'p/x.jsonl', `q/${session}`, 'q/x.jsonl')
  const ids = (await listOldChats(search)).map(({ id }) => id)
  expect(ids.map((id) => ids.indexOf(id))).toEqual([0, 1, 0, 3])
})
