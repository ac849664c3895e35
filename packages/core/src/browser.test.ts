import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'

test('the main entry imports nothing but zod, so it runs in a browser', () => {
  const sources = readdirSync(import.meta.dirname).filter((name) => /(?<!\.test)\.ts$/.test(name))
  const imports = sources.flatMap((name) => [
    ...readFileSync(join(import.meta.dirname, name), 'utf8').matchAll(/from '(.*)'/g),
  ])
  const outside = imports.map(([, path]) => path).filter((path) => !/^\.\/([\w-]+|log\/index)\.ts$/.test(path))
  expect(new Set(outside)).toEqual(new Set(['zod']))
})
