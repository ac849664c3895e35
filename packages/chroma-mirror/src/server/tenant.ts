// Chroma has no passwords, and any user of the machine can reach its port. But it doesn't list its tenants, so one with a
// random name is private to those who can read that name.
import { randomUUID } from 'node:crypto'
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { hasCode } from '@inkfirst/core'

const ALREADY_THERE = 409

/** The tenant of a stopped server's folder. A folder with none gets `tenant`, and is emptied, as anyone could read what it holds. */
export async function tenantOf(db: string, tenant: string = randomUUID()): Promise<string> {
  const file = join(db, 'tenant')
  const known = await readFile(file, 'utf8').catch((error: unknown) => {
    if (!hasCode(error, 'ENOENT')) throw error
  })
  if (known) return known
  await rm(db, { recursive: true, force: true })
  await mkdir(db, { mode: 0o700 })
  await writeFile(file, tenant, { mode: 0o600 })
  return tenant
}

export async function createTenant(url: string, tenant: string, signal: AbortSignal): Promise<void> {
  const create = async (path: string, name: string): Promise<void> => {
    const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify({ name }) }
    const response = await fetch(`${url}/api/v2/${path}`, { ...request, signal })
    await response.body?.cancel()
    if (!response.ok && response.status !== ALREADY_THERE)
      throw new Error(`Its server answered ${response.status} when asked for a tenant.`)
  }
  await create('tenants', tenant)
  await create(`tenants/${tenant}/databases`, 'default_database')
}
