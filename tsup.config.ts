import { readFileSync } from 'node:fs'
import { defineConfig } from 'tsup'

// Run from a package's folder: each `dist/X.js` that the package exports is built from `src/X.ts`.
const { exports } = JSON.parse(readFileSync('package.json', 'utf8')) as { exports: Record<string, { default: string }> }
const names = Object.values(exports).map((target) => target.default.slice('./dist/'.length, -'.js'.length))

export default defineConfig({
  entry: Object.fromEntries(names.map((name) => [name, `src/${name}.ts`])),
  format: 'esm',
  target: 'node20',
  tsconfig: '../../tsconfig.json',
  removeNodeProtocol: false,
  // Types from a package that is not a dependency are inlined, so the store installs nothing for them.
  dts: !process.env.NO_TYPES && { compilerOptions: { baseUrl: '../..' } },
  clean: true,
})
