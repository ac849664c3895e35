import { readdirSync, readFileSync } from 'node:fs'
import { isBuiltin } from 'node:module'
import { join } from 'node:path'
import ts from 'typescript'
import { expect, test } from 'vitest'

const PACKAGES = join(import.meta.dirname, '../../../packages')

/** All that each built entry may load. `node` stands for Node's own modules, and `core` for the entries of core that need none. */
const LOADS = {
  core: 'zod',
  'core/internal': 'zod',
  'core/internal/diff': 'diff',
  'core/internal/node': 'node zod diff',
  'core/testing': 'node zod',
  'jsonl-store': 'node fs-native-extensions',
  'journal-queue': '',
  'event-sink': '',
  host: 'node zod quick-lru core @inkfirst/journal-queue @inkfirst/event-sink',
  'host/formats': '',
  http: 'node zod core hono p-limit',
  'http/kit': 'core hono',
  client: 'core eventsource-parser p-retry',
  'client/kit': 'eventsource-parser p-retry',
  'client/react': 'core react p-retry',
  'mirror-feed': 'core p-defer p-timeout',
  'mirror-feed/thread': 'node core comlink',
  'sqlite-mirror': 'node zod core better-sqlite3',
  'chroma-mirror': 'node core chromadb p-defer p-timeout',
  'chroma-mirror/server': 'node core @inkfirst/core/internal/node chromadb fs-native-extensions get-port',
  'adapter-ai-sdk': 'zod core @inkfirst/http/kit ai',
  'adapter-ai-sdk/transport': 'zod core @inkfirst/client/kit ai',
  'adapter-claude':
    'node zod core @inkfirst/core/internal/diff @inkfirst/core/internal/node @anthropic-ai/claude-agent-sdk',
  'adapter-claude/translator': 'zod core @inkfirst/core/internal/diff',
  'adapter-claude/importer': 'node zod core @inkfirst/core/internal/diff @inkfirst/core/internal/node',
  'adapter-codex': 'node zod core @inkfirst/core/internal/diff @inkfirst/core/internal/node fzstd json-rpc-2.0',
  'adapter-codex/translator': 'zod core @inkfirst/core/internal/diff',
  'adapter-codex/importer': 'node zod core @inkfirst/core/internal/diff @inkfirst/core/internal/node fzstd',
}

const entries = readdirSync(PACKAGES).flatMap((name) => {
  const { exports } = JSON.parse(readFileSync(join(PACKAGES, name, 'package.json'), 'utf8'))
  return Object.keys(exports).map((path) => [name + path.slice(1), join(PACKAGES, name, exports[path].default)])
})

function loadedBy(file: string, seen = new Set()): string[] {
  if (seen.has(file)) return []
  seen.add(file)
  return ts.preProcessFile(readFileSync(file, 'utf8'), true, true).importedFiles.flatMap(({ fileName }) => {
    if (fileName.startsWith('.')) return loadedBy(join(file, '..', fileName), seen)
    if (isBuiltin(fileName)) return 'node'
    return fileName.replace(/^@inkfirst\/core(\/internal)?$/, 'core').replace(/^([^@/]+)\/.*/, '$1')
  })
}

test.each(entries)('%s loads only what it may', (name, file) => {
  expect(loadedBy(file).filter((loaded) => !LOADS[name].split(' ').includes(loaded))).toEqual([])
})

test.each(readdirSync(PACKAGES))('the types of %s import only what it declares', (name) => {
  const { dependencies, peerDependencies } = JSON.parse(readFileSync(join(PACKAGES, name, 'package.json'), 'utf8'))
  const dist = join(PACKAGES, name, 'dist')
  const types = readdirSync(dist, { recursive: true }).filter((file) => file.endsWith('.d.ts'))
  const imported = types
    .flatMap((file) => ts.preProcessFile(readFileSync(join(dist, file), 'utf8')).importedFiles)
    .flatMap(({ fileName }) =>
      fileName.startsWith('.') || isBuiltin(fileName) ? [] : /^(@[^/]+\/)?[^/]+/.exec(fileName)[0],
    )
  expect(types).not.toEqual([])
  expect(imported.filter((other) => !(other in { ...dependencies, ...peerDependencies }))).toEqual([])
})
