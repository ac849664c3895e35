import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { readLog } from '@inkfirst/jsonl-store'

const FOLDER = join(import.meta.dirname, 'format-1')

export const NAMES = readdirSync(FOLDER).flatMap((file) => /^(.+)\.jsonl$/.exec(file)?.[1] ?? [])

/** A pinned journal's bytes, with what it must open to. */
export function pinned(name: string) {
  const expected = JSON.parse(readFileSync(join(FOLDER, `${name}.json`), 'utf8'))
  return { ...expected, bytes: readFileSync(join(FOLDER, `${name}.jsonl`)) }
}

export async function entriesOf(name: string) {
  const entries = []
  for await (const entry of readLog(join(FOLDER, `${name}.jsonl`), { onDamage() {} })) entries.push(entry)
  return entries
}
