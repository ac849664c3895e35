// Packs the Inkfirst packages of this checkout into `packs`, where package.json looks for them.
import { execSync } from 'node:child_process'
import { readFileSync, rmSync } from 'node:fs'
import { join, resolve } from 'node:path'

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'))

for (const name of Object.keys(dependencies).filter((name) => name.startsWith('@inkfirst/'))) {
  const cwd = join(import.meta.dirname, '../../packages', name.replace('@inkfirst/', ''))
  execSync(`npx -y pnpm@10.34.11 pack --out "${resolve(dependencies[name].replace('file:', ''))}"`, { cwd })
}

// Otherwise npm would keep the packs that it installed last time.
for (const path of ['node_modules/@inkfirst', 'package-lock.json']) rmSync(path, { recursive: true, force: true })
