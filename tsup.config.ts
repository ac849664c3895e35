import { readFileSync } from 'node:fs'
import { defineConfig } from 'tsup'

// Run from a package's folder: each `dist/X.js` that its manifest names is built from `src/X.ts`.
const entries = [...readFileSync('package.json', 'utf8').matchAll(/"\.\/dist\/(.+)\.js"/g)]

export default defineConfig({
  entry: Object.fromEntries(entries.map(([, name]) => [name, `src/${name}.ts`])),
  format: 'esm',
  target: 'node20',
  tsconfig: '../../tsconfig.json',
  removeNodeProtocol: false,
  // Types from a package that is not a dependency are inlined, so the store installs nothing for them.
  dts: !process.env.NO_TYPES && { compilerOptions: { baseUrl: '../..', stripInternal: true } },
  clean: true,
})
