import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, onTestFinished } from 'vitest'

/** The check of the packed packages sets it to a copy that is installed from them. */
const EXAMPLES = process.env.EXAMPLES ?? join(import.meta.dirname, '..')
const TSX = pathToFileURL(createRequire(join(EXAMPLES, 'package.json')).resolve('tsx')).href

/** Runs an example on the built packages, in the environment's home. */
export function run(example: string, env) {
  const args = ['--import', TSX, join(EXAMPLES, example, 'main.ts')]
  const child = spawn(process.execPath, args, { env: { ...env, PORT: '0' }, cwd: env.HOME })
  const ended = once(child, 'close').then(([code]) => code)
  const running = { output: '', ended, kill: () => (child.kill('SIGKILL') ? ended : undefined) }
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (bytes) => (running.output += bytes))
  onTestFinished(running.kill)
  return running
}

export async function serve(example: string, env) {
  const running = run(example, env)
  await expect.poll(() => running.output).toContain('http://127.0.0.1')
  return Object.assign(running, { url: /http:\/\/127\S+/.exec(running.output)[0] })
}
