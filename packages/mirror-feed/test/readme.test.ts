import { execFile } from 'node:child_process'
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { CACHE, clearedEnv, scratch } from '@inkfirst/lab'
import { expect, test } from 'vitest'

const ROOT = join(import.meta.dirname, '../../..')

// The built packages, with a real Chroma and the real model.
test.each(['mirror-feed', 'chroma-mirror'])(
  'the app in the README of %s prints what it says, and exits',
  async (name) => {
    const home = scratch()
    const readme = readFileSync(join(ROOT, 'packages', name, 'README.md'), 'utf8')
    for (const [, file, code] of readme.matchAll(/```js\n\/\/ (\S+)\n(.*?)```/gs)) writeFileSync(join(home, file), code)
    writeFileSync(join(home, 'package.json'), '{ "type": "module" }')
    symlinkSync(join(ROOT, 'examples/node_modules'), join(home, 'node_modules'))
    mkdirSync(join(home, '.cache'))
    symlinkSync(CACHE, join(home, '.cache/inkfirst'))

    const options = { cwd: home, env: clearedEnv(home), timeout: 50_000 }
    const { stdout } = await promisify(execFile)(process.execPath, ['main.js'], options)
    const [lastComments] = /(^\/\/ .*\n)+(?![^])/m.exec(readFileSync(join(home, 'main.js'), 'utf8'))
    expect(stdout).toBe(lastComments.replaceAll('// ', ''))
  },
)
