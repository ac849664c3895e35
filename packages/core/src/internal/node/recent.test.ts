import { expect, test } from 'vitest'
import { Recent } from './recent.ts'

test('always remembers its size in keys, and never twice that', () => {
  const recent = new Recent<number>(3)
  for (let n = 0; n < 20; n++) {
    recent.set(`${n}`, n)
    const oldest = Math.max(0, n - 2)
    expect([recent.get(`${oldest}`), recent.get(`${n - 6}`)]).toEqual([oldest, undefined])
  }
})

test("a key's newest value wins", () => {
  const recent = new Recent<number>(1)
  recent.set('a', 1)
  recent.set('a', 2)
  expect(recent.get('a')).toBe(2)
})
