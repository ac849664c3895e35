import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, onTestFinished } from 'vitest'
import { readAddress } from '../../../apps/demo/src/chroma/address.ts'
import { localChroma } from '../../../apps/demo/src/chroma/index.ts'

export { MODEL_CACHE } from '../../../apps/demo/src/chroma/index.ts'

/** An empty, real Chroma server. Called in a test it ends with the test, and at the top of a file with the file. */
export async function startChroma(): Promise<{ url: string; pid: number }> {
  const data = mkdtempSync(join(tmpdir(), 'inkfirst-chroma-'))
  const chroma = localChroma({ data })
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
  return readAddress(join(data, 'chroma'))
}
