import { execFileSync } from 'node:child_process'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { TestProject } from 'vitest/node'
import { folderOf, VERSIONS } from './versions.ts'

/** A hook and its renderer must share one copy of React. */
const REACT = { react: '^19.3.0', 'react-dom': '^19.3.0', '@testing-library/react': '^16.3.0' }

/** Installs the project's version of the AI SDK outside the workspace. It fails on a Node that the version doesn't support. */
export default function setup({ name }: TestProject): void {
  const cwd = folderOf(name)
  mkdirSync(cwd, { recursive: true })
  writeFileSync(
    join(cwd, 'package.json'),
    JSON.stringify({ private: true, dependencies: { ...REACT, ...VERSIONS[name] } }),
  )
  execFileSync('npm', ['install', '--engine-strict', '--prefer-offline', '--no-audit', '--ignore-scripts'], { cwd })
}
