import { createHash } from 'node:crypto'
import { hostname } from 'node:os'
import { join, resolve } from 'node:path'
import { chromaMirror, localEmbedder } from '@inkfirst/chroma-mirror'
import { sqliteMirror } from '@inkfirst/sqlite-mirror'
import { type LocalChroma, localChroma, MODEL_CACHE } from '../chroma/index.ts'
import type { SearchOptions } from './choice.ts'

/** Off the server's main thread, a short wait for another process's commit is better than a retry. */
const BUSY_MS = 250

export interface Mirrors {
  sqlite: ReturnType<typeof sqliteMirror>
  chroma?: ReturnType<typeof chromaMirror>
  close(): Promise<void>
}

export function openMirrors(
  { data, semantic = true, chromaUrl }: SearchOptions,
  onProgress: (text: string) => void,
  { onReplaced, server = localChroma({ data, onProgress }) }: { onReplaced?: () => void; server?: LocalChroma } = {},
): Mirrors {
  const sqlite = sqliteMirror(join(data, 'mirror.sqlite'), { busyMs: BUSY_MS, onReplaced })
  if (!semantic) return { sqlite, close: () => sqlite.close() }
  const chroma = chromaMirror({
    ...(chromaUrl
      ? { url: chromaUrl, collection: collectionOf(data) }
      : { url: () => server.url(), tenant: () => server.tenant() }),
    embeddingFunction: localEmbedder({ cacheDir: MODEL_CACHE }),
  })
  const close = async (): Promise<void> => {
    await Promise.all([sqlite.close(), chroma.close(), server.close()])
  }
  return { sqlite, chroma, close }
}

/** Data folders that shared a collection would each purge the other's chats. */
export function collectionOf(data: string): string {
  return `inkfirst-${createHash('sha256')
    .update(`${hostname()} ${resolve(data)}`)
    .digest('hex')
    .slice(0, 16)}`
}
