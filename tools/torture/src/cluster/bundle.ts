import { join } from 'node:path'
import { build } from 'esbuild'
import { type Mutant, mutate } from '../mutate.ts'
import { ROOT } from '../root.ts'

/** Bundles the host process from the packages' source, so that it starts fast and can have faults planted in it. */
export async function bundleHost(folder: string, mutants: Mutant[]): Promise<string> {
  const outfile = join(folder, 'host.cjs')
  await build({
    entryPoints: [join(ROOT, 'tools/torture/src/cluster/host/server.ts')],
    tsconfig: join(ROOT, 'tsconfig.json'),
    outfile,
    bundle: true,
    platform: 'node',
    target: 'node20',
    external: ['fs-native-extensions'],
    plugins: [mutate(mutants)],
    logLevel: 'silent',
  })
  return outfile
}
