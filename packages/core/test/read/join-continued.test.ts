import { joinContinued } from '@inkfirst/core'
import { expect, test } from 'vitest'

const numbered = (...items) => items.map((item, index) => ({ id: index + 1, text: '', status: 'done', ...item }))
const text = (words, more = {}) => ({ kind: 'text', text: words, ...more })
const piece = (words) => text(words, { continued: true })
const notice = (reason) => ({ kind: 'notice', reason })

test('pieces become one text with the id of the first and the status of the last', () => {
  const items = numbered({ kind: 'user' }, piece('``'), piece('`js\nle'), text('t a', { status: 'stopped' }))
  const [message, ...rest] = joinContinued(items, false)
  expect(message).toBe(items[0])
  expect(rest).toEqual([{ id: 2, kind: 'text', text: '```js\nlet a', status: 'stopped', pieces: [2, 3, 4] }])
  expect(items[1].text).toBe('``')
})

test.each([{ kind: 'thinking' }, notice('info'), notice('compaction'), text('aside', { parent: 0 })])(
  '%j between two pieces comes after their text',
  (between) => {
    const items = numbered(piece('Hel'), between, text('lo'))
    expect(joinContinued(items, true)).toEqual([expect.objectContaining({ id: 1, text: 'Hello' }), items[1]])
  },
)

test.each([{ kind: 'tool' }, { kind: 'prompt' }, { kind: 'user' }, notice('stopped'), notice('interrupted')])(
  '%j ends a text that was to go on',
  (between) => {
    const items = numbered(piece('Hel'), between, text('Other'))
    expect(joinContinued(items, true)).toEqual(items)
  },
)

test('a text that waits for its next piece is open for as long as its turn is', () => {
  const items = numbered(text('Before'), piece('a'), piece('b'), { kind: 'thinking' })
  const shown = (isTurnOpen) => joinContinued(items, isTurnOpen).map((item) => `${item.text} ${item.status}`)
  expect(shown(true)).toEqual(['Before done', 'ab open', ' done'])
  expect(shown(false)).toEqual(['Before done', 'ab done', ' done'])
})
