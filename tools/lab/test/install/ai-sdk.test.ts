import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratch } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { install, json, typeErrors } from './packed.ts'
import { ROOT } from './shell.ts'

const README = readFileSync(join(ROOT, 'packages/adapter-ai-sdk/README.md'), 'utf8')

/** Each program of the README as a module. One that is only some statements becomes a function's body. */
const programs = [...README.matchAll(/```(tsx?)\n(.*?)```/gs)].map(([, extension, code], index) => ({
  name: `readme-${index}.${extension}`,
  code: /^(import|export) /m.test(code) ? code : `export async function main() {\n${code}}\n`,
}))

// On Node 20, a plain `npm i ai` passes over the versions that need a newer Node. From Node 22 on it takes `latest`.
test.each([
  { major: '7', ai: 'latest', react: 'latest', anthropic: 'latest' },
  { major: '6', ai: '6', react: '3', anthropic: '3' },
])("ai@$ai installs beside the packages, and a typed app and the README's programs type-check", async (wanted) => {
  const folder = scratch()
  const ours = Object.fromEntries(['adapter-ai-sdk', 'host', 'jsonl-store'].map((name) => [`@inkfirst/${name}`, '*']))
  const theirs = { ai: wanted.ai, '@ai-sdk/react': wanted.react, '@ai-sdk/anthropic': wanted.anthropic }
  await install(folder, { ...ours, ...theirs, react: '19', '@types/react': '19', zod: '4' }, '--ignore-scripts')
  expect(json(folder, 'node_modules/ai/package.json').version.split('.')[0]).toBe(wanted.major)

  cpSync(join(import.meta.dirname, 'ai-sdk'), folder, { recursive: true })
  for (const { name, code } of programs) writeFileSync(join(folder, name), code)
  const files = readdirSync(folder).filter((name) => /\.tsx?$/.test(name))
  expect(files).toContain('readme-1.ts')
  expect(typeErrors(files.map((name) => join(folder, name)))).toBe('')
})
