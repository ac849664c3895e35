import { defineConfig } from 'tsup'

export default defineConfig({
  entry: { cli: 'src/cli.ts', worker: 'src/search/worker.ts' },
  format: 'esm',
  target: 'node20',
  removeNodeProtocol: false,
  clean: ['!page/**'],
})
