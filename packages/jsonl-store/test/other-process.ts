import { spawn } from 'node:child_process'
import { symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratch } from '@inkfirst/lab'
import { build } from 'tsup'
import { onTestFinished } from 'vitest'

/** Runs a script that imports this package as `./index.mjs`. It runs the source, so that no build is needed first. */
export async function startScript(script: string, ...args: string[]) {
  const outDir = scratch()
  await build({
    entry: [join(import.meta.dirname, '../src/index.ts')],
    outDir,
    outExtension: () => ({ js: '.mjs' }),
    format: 'esm',
    external: ['fs-native-extensions'],
    config: false,
    silent: true,
  })
  symlinkSync(join(import.meta.dirname, '../node_modules'), join(outDir, 'node_modules'))
  writeFileSync(join(outDir, 'script.mjs'), script)
  const child = spawn(process.execPath, [join(outDir, 'script.mjs'), ...args], { stdio: ['pipe', 'pipe', 'inherit'] })
  onTestFinished(() => {
    child.kill('SIGKILL')
  })
  return child
}
