import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratch } from '@inkfirst/lab'
import { describe, expect, onTestFinished, test, vi } from 'vitest'

const PACKAGES = join(import.meta.dirname, '../../../packages')

/** What each package may load. Imports of types alone don't count. */
const LOADS = {
  core: /^(zod|node:.*)$/,
  'jsonl-store': /^(node:.*|fs-native-extensions)$/,
  'journal-queue': /^$/,
  'event-sink': /^$/,
  host: /^(node:.*|zod|@inkfirst\/(core|journal-queue|event-sink))$/,
  'mirror-feed': /^@inkfirst\/core$/,
  'sqlite-mirror': /^(node:.*|zod|better-sqlite3|@inkfirst\/core)$/,
  client: /^(@inkfirst\/core|eventsource-parser.*|react)$/,
  'adapter-ai-sdk': /^(ai|zod|@inkfirst\/core.*)$/,
  http: /^(node:.*|hono.*|@inkfirst\/core.*)$/,
  'chroma-mirror': /^(node:.*|chromadb|@huggingface\/transformers|@inkfirst\/core)$/,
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

describe.each(readdirSync(PACKAGES))('%s', (name) => {
  test('loads only what it may', () => {
    expect(loadedBy(`${name}/src`).filter((loaded) => !LOADS[name].test(loaded))).toEqual([])
  })

  test("runs its README's example, which prints what its last comments say", async () => {
    const [, example] = /```js\n(.*?)```/s.exec(readFileSync(join(PACKAGES, name, 'README.md'), 'utf8'))
    const [folder, cwd] = [scratch(), process.cwd()]
    writeFileSync(join(folder, 'example.ts'), example.replaceAll(/@inkfirst\/([\w-]+)/g, `${PACKAGES}/$1/src/index.ts`))
    symlinkSync(join(PACKAGES, name, 'node_modules'), join(folder, 'node_modules'), 'junction')
    process.chdir(folder)
    for (const variable of ['HOME', 'CLAUDE_CONFIG_DIR', 'CODEX_HOME']) vi.stubEnv(variable, folder)
    onTestFinished(() => {
      process.chdir(cwd)
      vi.unstubAllEnvs()
    })
    const printed = vi.spyOn(console, 'log').mockImplementation(() => {})
    await import(join(folder, 'example.ts'))
    expect(printed.mock.calls.map((words) => `// ${words.join(' ')}\n`).join('')).toBe(
      /(^\/\/ .*\n)+(?![^])/m.exec(example)[0],
    )
  })
})
