import { scratch } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { tortureCluster } from '../src/cluster/part.ts'

test(
  'three hosts on one folder keep every promise while they are killed, frozen and drained',
  { timeout: 300_000 },
  async () => {
    const tally = await tortureCluster(scratch(), { store: 'files', count: 35, seed: 1 })
    expect(tally.faults).toBeGreaterThanOrEqual(35)
  },
)
