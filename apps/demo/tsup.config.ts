import { defineConfig } from 'tsup'

export default defineConfig([
  { entry: ['src/cli.ts'], format: 'esm', target: 'node20', removeNodeProtocol: false, clean: ['!page/**'] },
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
