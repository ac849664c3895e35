import { existsSync } from 'node:fs'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { localEmbedder } from '@inkfirst/chroma-mirror'
import { localChroma } from '@inkfirst/chroma-mirror/server'
import { CACHE, MODEL_CACHE } from '../../../apps/demo/src/cache.ts'

/** Installs Chroma and downloads the model, once and before any test's time runs. If either fails, so does the run. */
export default async function setup(): Promise<() => Promise<void>> {
  await downloadModel()
  const data = await mkdtemp(join(tmpdir(), 'inkfirst-chroma-'))
  const chroma = localChroma({
    folder: data,
    cacheDir: CACHE,
    onProgress: (text) => text.startsWith('Installing') && console.log(text),
  })
  const teardown = (): Promise<void> => chroma.close().then(() => rm(data, { recursive: true, force: true }))
  try {
    // For the example in chroma-mirror's README. A test gets a server of its own from `startChroma`.
    Object.assign(process.env, { CHROMA_URL: await chroma.url(), MODEL_CACHE })
    return teardown
  } catch (error) {
    await teardown()
    throw error
  }
}

async function downloadModel(): Promise<void> {
  const embedder = localEmbedder({ cacheDir: MODEL_CACHE })
  const { model } = embedder.getConfig!() as { model: string }
  if (existsSync(join(MODEL_CACHE, model))) return
  console.log(`Downloading ${model}`)
  await embedder.generate(['Hello']).finally(() => embedder.close())
}
