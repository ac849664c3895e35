import { defineConfig } from 'tsup'

export default defineConfig([
  {
    entry: { cli: 'src/cli.ts', worker: 'src/search/worker.ts' },
    format: 'esm',
    target: 'node20',
    removeNodeProtocol: false,
    clean: ['!page/**'],
  },
  {
    entry: ['src/page/main.ts'],
    outDir: 'dist/page',
    publicDir: 'public',
    format: 'esm',
    platform: 'browser',
    noExternal: [/./],
    minify: true,
  },
])
