import { cpSync, readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratch } from '@inkfirst/lab'
import ts from 'typescript'
import { describe, expect, test } from 'vitest'
import { install, json, names, tarball, typeErrors } from './packed.ts'
import { ROOT, run } from './shell.ts'

const tool = (name, ...args) => run(ROOT, [join(ROOT, 'node_modules/.bin', name), ...args])

/** What a package brings, of those that are ours, heavy, or another package's business. */
const WATCHED = /^(@inkfirst\/.*|zod|better-sqlite3|chromadb|ai|react|hono|@anthropic-ai\/.*|@openai\/.*)$/
const HOST = 'core event-sink host journal-queue zod'
const BRINGS = {
  core: 'core zod',
  'jsonl-store': 'jsonl-store',
  'postgres-store': 'jsonl-store postgres-store',
  'journal-queue': 'journal-queue',
  'event-sink': 'event-sink',
  host: HOST,
  http: `${HOST} hono http`,
  client: 'client core zod',
  'mirror-feed': 'core mirror-feed zod',
  'sqlite-mirror': 'better-sqlite3 core sqlite-mirror zod',
  'postgres-mirror': 'core jsonl-store postgres-mirror postgres-store zod',
  'chroma-mirror': 'adapter-kit chroma-mirror chromadb core zod',
  'adapter-claude': 'adapter-claude adapter-kit core zod',
  'adapter-codex': 'adapter-codex adapter-kit core zod',
  'adapter-acp': 'adapter-acp adapter-kit core zod',
  'adapter-kit': 'adapter-kit core zod',
  'adapter-ai-sdk': `${HOST} adapter-ai-sdk adapter-kit ai client hono http`,
}

/** The entries that need an optional peer, which the user installs. */
const PEERS = { client: { react: '19' }, 'adapter-claude': { '@anthropic-ai/claude-agent-sdk': '0.3.358' } }
const NEEDS_PEER = ['@inkfirst/client/react', '@inkfirst/adapter-claude']

async function expectUsable(folder, entries) {
  const code = entries.map((entry, index) => `export * as entry${index} from '${entry}'\n`).join('')
  writeFileSync(join(folder, 'main.ts'), code)
  expect(typeErrors([join(folder, 'main.ts')])).toBe('')
  await run(folder, [process.execPath, '--input-type=module', '--eval', code])
}

describe.each(names)('the packed %s', (name) => {
  test('passes publint and attw', async () => {
    expect(await tool('publint', '--strict', tarball(name))).toContain('All good')
    await tool('attw', '--profile', 'esm-only', tarball(name))
  })

  test('installed alone, brings only what it needs, and each entry loads and has its types', async () => {
    const [folder, id] = [scratch(), `@inkfirst/${name}`]
    const installed = (await install(folder, { [id]: '*' }, '--ignore-scripts')).filter((found) => WATCHED.test(found))
    expect(installed.map((found) => found.replace('@inkfirst/', '')).sort()).toEqual(BRINGS[name].split(' ').sort())
    const root = join(folder, 'node_modules', id)
    expect(readdirSync(root).sort()).toEqual(['LICENSE', 'README.md', 'dist', 'package.json'])

    const entries = Object.keys(json(root, 'package.json').exports).map((path) => id + path.slice(1))
    await expectUsable(
      folder,
      entries.filter((entry) => !NEEDS_PEER.includes(entry)),
    )
    if (!PEERS[name]) return
    await install(folder, { [id]: '*', ...PEERS[name] }, '--ignore-scripts')
    await expectUsable(folder, entries)
  })
})

test('the examples type-check and pass their tests on the packed packages', async () => {
  const [folder, examples] = [scratch(), join(ROOT, 'examples')]
  const sources = readdirSync(examples).filter((name) => /^\d/.test(name))
  for (const name of sources) cpSync(join(examples, name), join(folder, name), { recursive: true })
  const { dependencies, devDependencies } = json(examples, 'package.json')
  const versionOf = (name) => [name, json(examples, 'node_modules', name, 'package.json').version]
  await install(folder, Object.fromEntries(Object.keys({ ...dependencies, ...devDependencies }).map(versionOf)))

  expect(typeErrors(sources.flatMap((name) => ts.sys.readDirectory(join(folder, name), ['.ts', '.tsx'])))).toBe('')
  const vitest = [join(ROOT, 'node_modules/.bin/vitest'), 'run', '--project', 'node', '--project', 'browser']
  await run(ROOT, [...vitest, 'examples/test'], { EXAMPLES: folder })
})
