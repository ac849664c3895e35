import { expect, test } from 'vitest'
import { SkippedLines } from '../../src/files/skipped-lines.ts'

const line = (number: number, damaged: boolean, records: object[] = []) => ({
  number,
  damaged,
  records,
  start: 0,
  end: 1,
})

test('a stretch of damage makes one notice, before the next record', () => {
  const skipped = new SkippedLines('/folder/chat.jsonl')
  expect([line(2, true), line(3, false), line(4, true)].flatMap((each) => skipped.note(each))).toEqual([])
  expect(skipped.note(line(5, false, [{}]))).toEqual([
    { type: 'notice', reason: 'damage', text: 'Skipped what could not be read in lines 2 to 4 of chat.jsonl.' },
  ])
  expect(skipped.flush()).toEqual([])
})

test('an unfinished last line is not said to be lost', () => {
  const skipped = new SkippedLines('chat.jsonl')
  skipped.note({ ...line(7, true), end: 0 })
  expect(skipped.flush()).toMatchObject([{ text: expect.stringContaining('Line 7 was unfinished') }])
})
