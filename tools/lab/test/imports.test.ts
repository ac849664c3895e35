import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'

const PACKAGES = join(import.meta.dirname, '../../../packages')

/** What each package may load. Imports of types alone don't count. */
const LOADS = {
  core: /^(zod|node:.*)$/,
  'jsonl-store': /^(node:.*|fs-native-extensions)$/,
  'journal-queue': /^$/,
  'event-sink': /^$/,
  host: /^(node:.*|zod|@inkfirst\/(core.*|journal-queue|event-sink))$/,
  'mirror-feed': /^@inkfirst\/core.*$/,
  'sqlite-mirror': /^(node:.*|zod|better-sqlite3|@inkfirst\/core.*)$/,
  client: /^(@inkfirst\/core.*|eventsource-parser.*|react)$/,
  'adapter-ai-sdk': /^(ai|zod|@inkfirst\/core.*)$/,
  http: /^(node:.*|hono.*|@inkfirst\/core.*)$/,
  'chroma-mirror': /^(node:.*|chromadb|@huggingface\/transformers|@inkfirst\/core.*)$/,
  'adapter-claude': /^(node:.*|zod|@inkfirst\/core.*|@anthropic-ai\/claude-agent-sdk)$/,
  'adapter-codex': /^(node:.*|zod|@inkfirst\/core.*|fzstd|json-rpc-2\.0)$/,
}

function loadedBy(folder: string, recursive = true) {
  const files = readdirSync(join(PACKAGES, folder), { recursive, encoding: 'utf8' })
  const sources = files.filter((file) => file.endsWith('.ts') && !/\btest\b/.test(file))
  const code = sources.map((file) => readFileSync(join(PACKAGES, folder, file), 'utf8')).join('\n')
  const values = code.replaceAll(/^(import|export) type [^']*'.*'$/gm, '')
  return [...values.matchAll(/(?:^import |[}\w] from |await import\()'([^.'][^' ]*)'/gm)].map(([, name]) => name)
}

test("core's main entry loads nothing but zod, so it runs in a browser", () => {
  expect(new Set(loadedBy('core/src', false))).toEqual(new Set(['zod']))
})

test.each(readdirSync(PACKAGES))('%s loads only what it may', (name) => {
  expect(loadedBy(`${name}/src`).filter((loaded) => !LOADS[name].test(loaded))).toEqual([])
})
