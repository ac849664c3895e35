import { scratch } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { bundleHost } from '../../src/cluster/bundle.ts'
import { MUTANTS } from '../../src/cluster/mutants.ts'
import { tortureCluster } from '../../src/cluster/part.ts'

test('three hosts on PostgreSQL keep every promise under each kind of fault', { timeout: 300_000 }, async () => {
  const tally = await tortureCluster(scratch(), { count: 35, seed: 1 })
  expect(tally.faults).toBeGreaterThanOrEqual(35)
})

test('the faults that the torture plants still fit the source', async () => {
  await expect(bundleHost(scratch(), Object.values(MUTANTS))).resolves.toMatch(/host\.cjs$/)
})
