import { setTimeout as sleep } from 'node:timers/promises'
import type { Program } from '@inkfirst/adapter-kit/program'
import getPort from 'get-port'
import { type Command, type Context, start } from './programs.ts'
import { createTenant, tenantOf } from './tenant.ts'

const START_LIMIT_MS = 60_000

export interface Server {
  url: string
  tenant: string
  program: Program
}

export const isRunning = ({ child }: Program): boolean => child.exitCode === null && child.signalCode === null

export async function answers(url: string, signal: AbortSignal): Promise<boolean> {
  // Not `AbortSignal.timeout`, which Node 20 may collect while it is inside `any`.
  const late = new AbortController()
  const timer = setTimeout(() => late.abort(), 2000)
  try {
    const response = await fetch(`${url}/api/v2/heartbeat`, { signal: AbortSignal.any([signal, late.signal]) })
    return (await response.text()).includes('heartbeat')
  } catch {
    signal.throwIfAborted()
    return false
  } finally {
    clearTimeout(timer)
  }
}

/** Starts Chroma on a folder, and resolves once it answers. If this rejects, nothing is left running. */
export async function startServer(
  chroma: Command,
  folder: string,
  context: Context,
  newTenant?: string,
): Promise<Server> {
  const tenant = await tenantOf(folder, newTenant)
  // Chroma accepts port 0, but doesn't say which port it got.
  const port = await getPort({ host: '127.0.0.1' })
  const url = `http://127.0.0.1:${port}`
  // Chroma takes its settings, an address for telemetry among them, from variables.
  const inherited = Object.entries(context.env).filter(([name]) => !/^(CHROMA|OTEL)_/i.test(name))
  const env = { ...Object.fromEntries(inherited), ANONYMIZED_TELEMETRY: 'False', RUST_LOG: 'error' }
  const args = ['run', '--path', folder, '--host', '127.0.0.1', '--port', String(port)]
  const program = start([...chroma, ...args], { ...context, env })
  try {
    for (const deadline = Date.now() + START_LIMIT_MS; Date.now() < deadline; await sleep(20)) {
      const ready = await answers(url, context.signal)
      if (!isRunning(program)) throw new Error(`Its server ${await program.ended}`)
      if (!ready) continue
      await createTenant(url, tenant, context.signal)
      return { url, tenant, program }
    }
    throw new Error('Its server did not answer within a minute.')
  } catch (error) {
    await stop(program)
    throw error
  }
}

export async function stop(program: Program): Promise<void> {
  program.kill()
  await program.ended
}
