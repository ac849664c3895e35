import { defineConfig } from 'tsup'
import root from '../../package.json' with { type: 'json' }

export default defineConfig({
  entry: {
    cli: 'src/cli.ts',
    worker: 'src/search/worker.ts',
    embedder: '../../packages/chroma-mirror/src/embedder/index.ts',
  },
  format: 'esm',
  target: 'node20',
  // An install from a git URL has the root's dependencies and no workspace, so the packages are bundled.
  external: Object.keys({ ...root.dependencies, ...root.optionalDependencies }),
  removeNodeProtocol: false,
  clean: ['!page/**'],
})
