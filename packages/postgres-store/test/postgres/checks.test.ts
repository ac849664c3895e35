import { storeChecks } from '@inkfirst/core/testing'
import { scratchDatabase } from '@inkfirst/lab/postgres'
import { expect, it } from 'vitest'
import { storeOn } from './stores.ts'

const url = await scratchDatabase()
let schemas = 0

it.each(storeChecks)('$name', async (check) => {
  await expect(check.run(storeOn(url, { schema: `check ${++schemas}` }))).resolves.toBeUndefined()
})
