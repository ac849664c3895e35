import { maskBody, secretsInBody } from '@inkfirst/core/internal'
import { expect, test } from 'vitest'

const RANDOM = 'q7Zx41LmP0vB9tYc3KdW8sHn'
const masked = (body, kept?) => maskBody(secretsInBody(body), body, kept)

test.each([
  [{ apiKey: RANDOM }, { apiKey: '[secret: apiKey]' }],
  [{ password: 'open sesame' }, { password: '[secret: password]' }],
  [{ note: `use sk-${RANDOM} today` }, { note: 'use [secret: note] today' }],
  [{ headers: [{ Authorization: `Bearer ${RANDOM}` }] }, { headers: [{ Authorization: '[secret: Authorization]' }] }],
  [
    { apiKeys: { mistral: RANDOM, userId: 'k2J8fh3Kx91mQ' } },
    { apiKeys: { mistral: '[secret: mistral]', userId: 'k2J8fh3Kx91mQ' } },
  ],
  [{ db: 'postgres://app:hunter2@db/app' }, { db: 'postgres://app:[secret: db]@db/app' }],
  [{ config: '{"password":"hunter"}' }, { config: '{"password":"[secret: password]"}' }],
  [
    { token: RANDOM, copy: RANDOM },
    { token: '[secret: token]', copy: '[secret: token]' },
  ],
])('the credential in %j is masked', (body, expected) => {
  expect(masked(body)).toEqual(expected)
})

test('ordinary fields stay as they are', () => {
  const body = { model: 'gpt-5', maxTokens: 10, documentId: RANDOM, sortKey: 'name', tags: ['a', null], on: true }
  expect(masked(body)).toEqual(body)
})

test('a field that is not kept is masked whole, and a kept one still loses its credentials', () => {
  expect(masked({ model: 'small', draft: { text: 'private' }, apiKey: RANDOM }, ['model', 'apiKey'])).toEqual({
    model: 'small',
    draft: '[secret: draft]',
    apiKey: '[secret: apiKey]',
  })
})

test('only the end of a very long name is used, however many values it has', () => {
  const name = `${'a '.repeat(10_000)}token`
  expect(masked({ [name]: Array(1000).fill('x') })[name]).toEqual(Array(1000).fill(`[secret: ${name.slice(-100)}]`))
})
