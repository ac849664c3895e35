import { execFileSync, spawnSync } from 'node:child_process'
import { existsSync, readdirSync } from 'node:fs'
import { delimiter, join } from 'node:path'

const DEBIAN = '/usr/lib/postgresql'

function debianFolders(): string[] {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN) : []
  return versions.sort((a, b) => Number(b) - Number(a)).map((version) => join(DEBIAN, version, 'bin'))
}

function find(name: string, folders: string[], debianPackage: string): string {
  const paths = [...folders, ...(process.env.PATH ?? '').split(delimiter)].map((folder) => join(folder, name))
  const path = paths.find((candidate) => existsSync(candidate))
  if (path) return path
  throw new Error(`Can't find the program ${name}. Put it on PATH, or run "apt-get install ${debianPackage}".`)
}

export function postgresProgram(name: string): string {
  const configured = spawnSync('pg_config', ['--bindir'], { encoding: 'utf8' })
  return find(name, [...(configured.status === 0 ? [configured.stdout.trim()] : []), ...debianFolders()], 'postgresql')
}

export function pgBouncerProgram(): string {
  return find('pgbouncer', ['/usr/sbin'], 'pgbouncer')
}

/** PostgreSQL and PgBouncer refuse to run as root, so root runs them as `postgres`. */
export function serverUser(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined
  const id = (flag: string): number => Number(execFileSync('id', [flag, 'postgres'], { encoding: 'utf8' }))
  return { uid: id('-u'), gid: id('-g') }
}
