import { access, mkdir, rm, writeFile } from 'node:fs/promises'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { takeLock } from './lock.ts'
import { type Command, type Context, failureOf } from './programs.ts'

const VERSION = '1.5.9'
const WINDOWS = process.platform === 'win32'

/** The server is one native module of the package, so none of the package's dependencies is needed. */
const SERVER = 'import sys, chromadb_rust_bindings as server; server.cli(["chroma", *sys.argv[1:]])'

const runs = async (chroma: Command, context: Context): Promise<boolean> =>
  !(await failureOf([...chroma, 'run', '--help'], context))

/** The `chroma` command of an official build. The npm client's needs glibc 2.38 on Linux, and ARM on Windows. */
export async function anyBuild(context: Context, cache: string): Promise<Command> {
  const npm: Command = [process.execPath, join(createRequire(import.meta.url).resolve('chromadb'), '../../cli.mjs')]
  return (await runs(npm, context)) ? npm : pypiBuild(context, cache)
}

/** Installs Chroma from PyPI into the cache, unless a finished install is there and still runs. */
export async function pypiBuild(context: Context, cache: string): Promise<Command> {
  const folder = join(cache, `chroma-${VERSION}`)
  const python = join(folder, WINDOWS ? 'Scripts/python.exe' : 'bin/python')
  const chroma: Command = [python, '-I', '-c', SERVER]
  const mark = join(folder, 'installed')
  const installed = (): Promise<boolean> =>
    access(mark).then(
      () => runs(chroma, context),
      () => false,
    )
  const step = async (name: string, command: Command): Promise<void> => {
    const failure = await failureOf(command, context)
    if (failure) throw new Error(`${name} ${failure}`)
  }
  if (await installed()) return chroma

  context.onProgress('Installing Chroma')
  await mkdir(cache, { recursive: true })
  let lock
  while (!(lock = await takeLock(`${folder}.lock`))) await sleep(100, null, { signal: context.signal })
  try {
    if (await installed()) return chroma
    await rm(folder, { recursive: true, force: true })
    await step('Python', [WINDOWS ? 'python' : 'python3', '-I', '-m', 'venv', folder])
    const flags = ['--quiet', '--no-input', '--no-deps', '--no-compile', '--only-binary=:all:']
    await step('pip', [python, '-I', '-m', 'pip', 'install', ...flags, `chromadb==${VERSION}`])
    await step("Chroma's PyPI build", [...chroma, 'run', '--help'])
    await writeFile(mark, '')
    return chroma
  } finally {
    await lock.close()
  }
}
