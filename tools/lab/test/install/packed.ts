import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import ts from 'typescript'
import { afterAll, beforeAll } from 'vitest'
import { ROOT, run } from './shell.ts'

// Importing this packs every package before the file's tests.

const packs = mkdtempSync(join(tmpdir(), 'inkfirst-packs-'))
export const names = readdirSync(join(ROOT, 'packages'))
export const tarball = (name) => join(packs, `${name}.tgz`)
export const json = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'))

beforeAll(async () => {
  for (const name of names) await run(join(ROOT, 'packages', name), ['pnpm', 'pack', '--out', tarball(name)])
})
afterAll(() => rmSync(packs, { recursive: true }))

/** Installs with npm, as a user would, with the tarballs standing in for the registry's `@inkfirst`. */
export async function install(folder, dependencies, ...flags) {
  const overrides = Object.fromEntries(names.map((name) => [`@inkfirst/${name}`, `file:${tarball(name)}`]))
  const wanted = Object.entries(dependencies).map(([name, range]) => [name, overrides[name] ?? range])
  const manifest = { type: 'module', dependencies: Object.fromEntries(wanted), overrides }
  writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest))
  await run(folder, ['npm', 'install', '--prefer-offline', ...flags])
  const installed = Object.keys(json(folder, 'package-lock.json').packages).filter(Boolean)
  return installed.map((path) => path.split('node_modules/').at(-1))
}

/** The errors in these files and in our declarations. Other packages' declarations are not ours to fix. */
export function typeErrors(files: string[]) {
  const settings = {
    strict: true,
    module: 'nodenext',
    jsx: 'react-jsx',
    allowImportingTsExtensions: true,
    noEmit: true,
  }
  const { options } = ts.convertCompilerOptionsFromJson(
    { ...settings, types: ['node'], typeRoots: ['node_modules/@types'] },
    ROOT,
  )
  const program = ts.createProgram(files, options)
  const ours = program.getSourceFiles().filter(({ fileName }) => !/node_modules\/(?!@inkfirst)/.test(fileName))
  const errors = ours.flatMap((file) => ts.getPreEmitDiagnostics(program, file))
  return ts.formatDiagnostics(errors, ts.createCompilerHost(options))
}
