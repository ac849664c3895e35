import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { localChroma } from '@inkfirst/chroma-mirror/server'
import { afterAll, onTestFinished } from 'vitest'
import { CACHE, MODEL_CACHE } from '../../../apps/demo/src/cache.ts'
import { readAddress } from '../../../packages/chroma-mirror/src/server/address.ts'

export { CACHE, MODEL_CACHE, readAddress }

/** An empty, real Chroma server. Called in a test it ends with the test, and at the top of a file with the file. */
export async function startChroma(): Promise<{ url: string; pid: number }> {
  const data = mkdtempSync(join(tmpdir(), 'inkfirst-chroma-'))
  const chroma = localChroma({ folder: data, cacheDir: CACHE })
  const end = async (): Promise<void> => {
    await chroma.close()
    rmSync(data, { recursive: true, force: true, maxRetries: 5 })
  }
  try {
    onTestFinished(end)
  } catch {
    afterAll(end)
  }
  await chroma.url()
  return readAddress(data)
}
