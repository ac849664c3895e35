import { type Dialect, inOrder, startModel, type Step } from '@inkfirst/lab'
import { expect, test } from 'vitest'

type Request = () => object | Promise<object>

/** A rule's name, words of its error, a request that breaks it, and the nearest request that is taken. */
export type Row = [rule: string, words: string, refused: Request, taken: Request, options?: object]

export function testRules(dialect: Dialect, rows: Row[]) {
  test.each(rows)('%s refuses with "%s", and takes its neighbour', async (rule, words, refused, taken, options) => {
    expect(dialect.check(await refused(), options)).toMatchObject({ rule, message: expect.stringContaining(words) })
    expect(dialect.check(await taken(), options)).toBeUndefined()
  })

  test('every rule is in the table', () => {
    expect(new Set(rows.map(([rule]) => rule))).toEqual(new Set(dialect.rules.map(({ name }) => name)))
  })
}

export const post = (url: string, body: object) => fetch(url, { method: 'POST', body: JSON.stringify(body) })

/** What a new server answers to one request. */
export async function replyTo(dialect: Dialect, path: string, body: object, steps: Step[]) {
  const model = await startModel(dialect, inOrder(steps))
  return (await post(model.url + path, body)).json()
}

export const pdf = (pages: number) => Buffer.from(`%PDF-1.4\n${'<< /Type /Page >>\n'.repeat(pages)}`).toString('base64')
export const NOT_MEDIA = Buffer.from('plain words').toString('base64')
export const times = (count: number, value: unknown) => Array(count).fill(value)
