import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { fileURLToPath } from 'node:url'

export const CLI = fileURLToPath(new URL('../../../apps/demo/dist/cli.js', import.meta.url))

export type Api = (path: string, body?: object, headers?: object) => Promise<Response>

/** Runs a program until the work is done. Its first output has its address. */
export async function withServer<T>(
  [command, ...args]: string[],
  home: string,
  work: (url: string) => Promise<T>,
): Promise<T> {
  const env = { PATH: process.env.PATH, HOME: home, TMPDIR: home, INKFIRST_ACP_PATH: '' }
  const server = spawn(command!, args, { env, detached: true, stdio: ['ignore', 'pipe', 'inherit'] })
  await once(server, 'spawn')
  try {
    return await work(/http:\/\/[\d.:]+/.exec(String(await once(server.stdout, 'data')))![0])
  } finally {
    process.kill(-server.pid!)
    await once(server, 'exit')
  }
}

/** The built demo, with its data and its home in one folder. */
export function withDemo<T>(data: string, work: (api: Api, link: string) => Promise<T>): Promise<T> {
  const command = [
    process.execPath,
    CLI,
    'serve',
    '--data',
    data,
    '--port',
    '0',
    '--token',
    'bench',
    '--no-open',
    '--no-semantic',
  ]
  return withServer(command, data, (url) =>
    work(async (path, body, headers) => {
      const init = {
        method: body ? 'POST' : 'GET',
        body: JSON.stringify(body),
        headers: { ...headers, authorization: 'Bearer bench' },
      }
      const response = await fetch(`${url}/api${path}`, init)
      if (!response.ok) throw new Error(`${path}: ${await response.text()}`)
      return response
    }, `${url}/#token=bench`),
  )
}
