import { chmod, type FileHandle, mkdir } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { errorInfo, InkfirstError } from '@inkfirst/core'
import { killOrphans, type Program } from '@inkfirst/core/internal/node'
import { livingUrl, readAddress, writeAddress } from './address.ts'
import { anyBuild } from './builds.ts'
import { takeLock } from './lock.ts'
import type { Command, Context } from './programs.ts'
import { isRunning, startServer } from './server.ts'

const RETRY_MS = 60_000
const SHARE_LIMIT_MS = 120_000
const OR_ELSE = 'pass --chroma-url, or --no-semantic'

export interface LocalChromaOptions {
  data: string
  onProgress?: (text: string) => void
  /** Gives the `chroma` command. */
  build?: (context: Context) => Promise<Command>
}

export interface LocalChroma {
  /** Ask again after a failed connection: a server that has died is replaced. */
  url(): Promise<string>
  /** The private tenant of the server that `url` gave. */
  tenant(): Promise<string>
  close(): Promise<void>
}

/** The one Chroma of a data folder. Whoever holds the folder's lock runs it, and other processes share it. */
export function localChroma({ data, onProgress = () => {}, build = anyBuild }: LocalChromaOptions): LocalChroma {
  const folder = resolve(data, 'chroma')
  const closing = new AbortController()
  const { signal } = closing
  const context = { env: process.env, signal, onProgress }
  let own: { url: string; program: Program; unlocked: Promise<void> } | undefined
  let finding: Promise<string> | undefined
  let failure: { error: Error; until: number } | undefined

  async function find(): Promise<string> {
    if (own && isRunning(own.program)) return own.url
    await own?.unlocked
    own = undefined
    await mkdir(folder, { recursive: true, mode: 0o700 })
    await chmod(folder, 0o700)
    for (const deadline = Date.now() + SHARE_LIMIT_MS; Date.now() < deadline; await sleep(100, null, { signal })) {
      const lock = await takeLock(join(folder, 'lock'))
      const url = await (lock ? serve(lock) : livingUrl(folder, signal))
      if (url) return url
    }
    const why = `Another inkfirst process holds ${folder}, and its Chroma does not answer`
    throw new InkfirstError('mirror_failed', `${why}. Restart that one, or ${OR_ELSE}`)
  }

  async function serve(lock: FileHandle): Promise<string> {
    try {
      await killOrphans()
      // An orphan is missed if its host had another temporary folder. It is used, as two servers would damage the files.
      const orphan = await livingUrl(folder, signal)
      if (orphan) return orphan
      const chroma = await build(context).catch(explained('installed', 'Install Python 3 with venv'))
      onProgress('Starting Chroma')
      const { url, tenant, program } = await startServer(chroma, join(folder, 'db'), context).catch(
        explained('started', `Delete ${folder} to have it rebuilt`),
      )
      own = { url, program, unlocked: program.ended.then(() => lock.close()) }
      await writeAddress(folder, { url, tenant, pid: program.child.pid! })
      return url
    } finally {
      if (!own) await lock.close()
    }
  }

  /** The failure is kept for a while, so that a mirror's retries don't become a loop of installs. */
  const explained = (step: string, advice: string) => (cause: unknown) => {
    const reason = errorInfo(cause).message.replace(/\.?$/, '.')
    const message = `Chroma could not be ${step}. ${reason} ${advice}, or ${OR_ELSE}`
    failure = { error: new InkfirstError('mirror_failed', message, { cause }), until: Date.now() + RETRY_MS }
    throw failure.error
  }

  return {
    async url() {
      signal.throwIfAborted()
      if (failure && Date.now() < failure.until) throw failure.error
      finding ??= find().finally(() => (finding = undefined))
      return finding.finally(() => signal.throwIfAborted())
    },
    tenant: async () => (await readAddress(folder)).tenant,
    async close() {
      closing.abort(new InkfirstError('closed', 'The local Chroma is closed'))
      await finding?.catch(() => {})
      await own?.unlocked
    },
  }
}
