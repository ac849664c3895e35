import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { clearedEnv, MODEL_CACHE, scratch, Served, startChroma } from '@inkfirst/lab'
import { expect, onTestFinished, test, vi } from 'vitest'
import { ROOT, run } from './shell.ts'

test('the last commit, installed from a git URL, serves its page and a chat, and finds that by meaning', async () => {
  const home = scratch()
  writeFileSync(join(home, 'package.json'), '{}')
  await run(home, ['npm', 'install', '--prefer-offline', `git+${pathToFileURL(ROOT).href}`])
  expect(await run(home, ['npm', 'exec', '--no', '--', 'inkfirst', '--help'])).toContain('Usage: inkfirst')

  mkdirSync(join(home, '.cache/inkfirst'), { recursive: true })
  symlinkSync(MODEL_CACHE, join(home, '.cache/inkfirst/models'))
  vi.stubEnv('INKFIRST', join(home, 'node_modules/.bin/inkfirst'))
  onTestFinished(() => void vi.unstubAllEnvs())
  const served = await Served.start(clearedEnv(home), ['--chroma-url', (await startChroma()).url])
  const [script] = /\/assets\/[^"]+\.js/.exec(await (await fetch(served.url)).text())
  expect((await fetch(served.url + script)).status).toBe(200)

  const chat = await served.create('demo')
  await served.send(chat, 'The login page takes ages to load')
  const { items } = await served.status(chat, 'waiting')
  await served.api(`/chats/${chat}/prompts/${items.at(-1).id}`, { decision: 'allow' })
  expect(JSON.stringify((await served.status(chat, 'idle')).items)).toContain('Words: 7')
  const search = async (words) => (await served.api(`/search?q=${words}`)).hits[0]
  for (const words of ['login', 'sluggish sign-in'])
    await expect.poll(() => search(words)).toMatchObject({ chat, item: items[0].id })
})
