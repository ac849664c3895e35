import { createHash } from 'node:crypto'
import { hostname } from 'node:os'
import { join, resolve } from 'node:path'
import { chromaMirror, localEmbedder } from '@inkfirst/chroma-mirror'
import type { LocalChroma } from '@inkfirst/chroma-mirror/server'
import type { Mirror, Searchable } from '@inkfirst/core'
import { sqliteMirror } from '@inkfirst/sqlite-mirror'
import { MODEL_CACHE } from '../cache.ts'
import type { SearchOptions } from './choice.ts'

/** Off the server's main thread, a short wait for another process's commit is better than a retry. */
const BUSY_MS = 250

type Mirrors = Record<string, Mirror & Searchable>

/** `server` is used only if the options name no other. */
export async function demoMirrors(options: SearchOptions, server: LocalChroma): Promise<Mirrors> {
  const { data, postgres, semantic = true, chromaUrl } = options
  const keyword = await keywordMirror(options)
  if (!semantic) return keyword
  const chroma = chromaMirror({
    ...(chromaUrl ? { url: chromaUrl } : { server }),
    collection: chromaUrl || postgres ? collectionOf(data, postgres) : undefined,
    embeddingFunction: localEmbedder({ cacheDir: MODEL_CACHE }),
  })
  return { ...keyword, chroma }
}

async function keywordMirror({ data, postgres }: SearchOptions): Promise<Mirrors> {
  if (postgres === undefined) return { sqlite: sqliteMirror(join(data, 'mirror.sqlite'), { busyMs: BUSY_MS }) }
  return { postgres: (await import('@inkfirst/postgres-mirror')).postgresMirror({ url: postgres }) }
}

/** Each store has a collection of its own. Stores that shared one would each purge the other's chats. */
export function collectionOf(data: string, postgres?: string): string {
  const store = postgres === undefined ? `${hostname()} ${resolve(data)}` : databaseOf(postgres)
  return `inkfirst-${createHash('sha256').update(store).digest('hex').slice(0, 16)}`
}

/** The same on every machine that uses the database, whatever its password. A local address also names the machine. */
function databaseOf(url: string): string {
  // Not `new URL`, which refuses the empty host of a URL that names a socket.
  const address = url.replace(/^[^/]*\/\/([^/?]*@)?/, '').replace(/[?&]password=[^&]*/, '')
  return /^(localhost\b|127\.|\[::1]|[/%?]|$)/.test(address) ? `${hostname()} ${address}` : address
}
