import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratch } from '@inkfirst/lab'
import { build } from 'tsup'
import { expect, test } from 'vitest'
import root from '../../../package.json' with { type: 'json' }
import demo from '../package.json' with { type: 'json' }
import { MODEL_CACHE } from '../src/cache.ts'

test("the root lists the demo's dependencies, because an install from a git URL reads only the root", () => {
  expect([root.dependencies, root.optionalDependencies]).toEqual([demo.dependencies, demo.optionalDependencies])
})

test("finds the checkout's cache from its source and from its bundle", async () => {
  const checkout = scratch()
  const [entry, outDir] = [[join(import.meta.dirname, '../src/cache.ts')], join(checkout, 'apps/demo/dist')]
  await build({ entry, outDir, format: 'esm', target: 'node20', config: false, silent: true })
  writeFileSync(join(checkout, 'package.json'), '{ "type": "module" }')
  expect((await import(join(outDir, 'cache.js'))).MODEL_CACHE).toBe(join(checkout, '.cache/models'))
  expect(MODEL_CACHE).toBe(join(import.meta.dirname, '../../../.cache/models'))
})
