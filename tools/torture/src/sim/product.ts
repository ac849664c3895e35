import { createRequire } from 'node:module'
import { join } from 'node:path'
import { compileFunction } from 'node:vm'
import type { createHost } from '@inkfirst/host'
import type { jsonlStore } from '@inkfirst/jsonl-store'
import type { createFeed } from '@inkfirst/mirror-feed'
import { build } from 'esbuild'
import { type Mutant, mutate } from '../mutate.ts'
import { ROOT } from '../root.ts'
import type { Kernel } from './kernel.ts'
import { standIns } from './stand-ins.ts'

const ENTRY = `
  export { createHost } from '@inkfirst/host'
  export { jsonlStore } from '@inkfirst/jsonl-store'
  export { createFeed } from '@inkfirst/mirror-feed'`

export interface Product {
  createHost: typeof createHost
  jsonlStore: typeof jsonlStore
  createFeed: typeof createFeed
  /** What they run on. One run at a time sets it. */
  kernel: Kernel
}

/** Bundles the packages' unchanged source, and loads it with stand-ins for Node's modules and globals. */
export async function loadProduct(mutant?: Mutant): Promise<Product> {
  const { outputFiles } = await build({
    stdin: { contents: ENTRY, resolveDir: ROOT },
    tsconfig: join(ROOT, 'tsconfig.json'),
    bundle: true,
    write: false,
    platform: 'node',
    target: 'node20',
    external: ['zod'],
    define: { 'import.meta.url': '"file:///product.js"' },
    plugins: [mutate(mutant ? [mutant] : [])],
    logLevel: 'silent',
  })
  const { modules, globals } = standIns(() => product.kernel)
  const real = createRequire(join(ROOT, 'packages/core/package.json'))
  const scope = { ...globals, module: { exports: {} }, require: (name: string): unknown => modules[name] ?? real(name) }
  compileFunction(outputFiles[0]!.text, Object.keys(scope), { filename: 'product.js' })(...Object.values(scope))
  const product = { ...scope.module.exports } as Product
  return product
}
