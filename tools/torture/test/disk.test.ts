import { expect, test } from 'vitest'
import { SimFile } from '../src/sim/file.ts'
import { SimFolder } from '../src/sim/folder.ts'
import { Random } from '../src/sim/random.ts'

/** All that a power cut can leave, over many seeds. */
const outcomes = (cut: (random: Random) => string) =>
  [...new Set(Array.from({ length: 500 }, (_, seed) => cut(new Random(seed))))].sort()

function fileAfter(work: (file: SimFile) => void) {
  return outcomes((random) => {
    const file = new SimFile(1, 1, random)
    file.write(Buffer.from('a'), 0)
    file.finishSync(file.startSync())
    work(file)
    file.cutPower()
    return file.cache.toString().replaceAll('\0', '0')
  })
}

test('a power cut keeps, drops or zeroes each unsynced block, and keeps the synced', () => {
  expect(fileAfter((file) => file.write(Buffer.from('bc'), 1))).toEqual(['a', 'a0', 'a00', 'a0c', 'ab', 'ab0', 'abc'])
})

test('an fsync covers nothing that is written while it runs', () => {
  const left = fileAfter((file) => {
    const flush = file.startSync()
    file.write(Buffer.from('b'), 1)
    file.finishSync(flush)
  })
  expect(left).toEqual(['a', 'a0', 'ab'])
})

test('a second fsync does not save the pages of one that failed, unless they are written again', () => {
  const retried = (between: (file: SimFile) => void) =>
    fileAfter((file) => {
      file.write(Buffer.from('b'), 1)
      file.failSync(file.startSync())
      between(file)
      file.finishSync(file.startSync())
    })
  expect(retried(() => {})).toContain('a0')
  expect(retried((file) => file.write(Buffer.from('b'), 1))).toEqual(['ab'])
})

test('a power cut undoes any of the unsynced changes to a folder, and never half a rename', () => {
  const left = outcomes((random) => {
    const [folder, file] = [new SimFolder(), new SimFolder()]
    folder.change(['draft', file], ['old', new SimFolder()])
    folder.finishSync(folder.startSync())
    folder.change(['draft'], ['log', file])
    folder.change(['old'])
    folder.cutPower(random)
    return [...folder.names.keys()].sort().join(' ')
  })
  expect(left).toEqual(['draft', 'draft old', 'log', 'log old'])
})
