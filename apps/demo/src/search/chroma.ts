import { join } from 'node:path'
import { type LocalChroma, localChroma } from '@inkfirst/chroma-mirror/server'
import { CACHE } from '../cache.ts'
import { warn } from '../terminal.ts'

/** The data folder's own Chroma. It starts only if a mirror uses it. */
export function demoChroma(data: string): LocalChroma {
  return localChroma({
    folder: join(data, 'chroma'),
    cacheDir: CACHE,
    onProgress: warn,
    alternative: 'pass --chroma-url, or --no-semantic',
  })
}
