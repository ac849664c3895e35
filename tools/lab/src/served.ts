import { type ChildProcess, execFile, spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Snapshot } from '@inkfirst/core'
import { EventSourceParserStream } from 'eventsource-parser/stream'
import { expect, onTestFinished } from 'vitest'

/** The test of an install sets the variable to the command that it installed. */
const cli = (): string => process.env.INKFIRST ?? join(import.meta.dirname, '../../../apps/demo/dist/cli.js')
export const TOKEN = 'test-token'

type Env = Record<string, string>
export const dataOf = (env: Env): string => join(env.HOME!, 'data')

/** Even a cleared PATH may have an ACP agent of this machine's, so the demo finds only those that a test names. */
const findingNoAgents = (env: Env): Env => ({ INKFIRST_ACP_PATH: '', ...env })

/** Runs the built `inkfirst` command to its end. */
export function inkfirst(env: Env, ...args: string[]): Promise<{ code: number; stdout: string; stderr: string }> {
  return new Promise((resolve) => {
    execFile(
      process.execPath,
      [cli(), ...args, '--data', dataOf(env)],
      { env: findingNoAgents(env), maxBuffer: 2 ** 28 },
      (error, stdout, stderr) => resolve({ code: Number(error?.code ?? 0), stdout, stderr }),
    )
  })
}

export interface SseEvent {
  event?: string
  id?: string
  data: unknown
}

export async function* sseEvents(response: Response): AsyncGenerator<SseEvent> {
  const messages = response.body!.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream())
  for await (const { event, id, data } of messages) yield { event, id, data: JSON.parse(data) as unknown }
}

/** The built demo's server, in a process of its own, until the test ends. */
export class Served {
  url = ''
  output = ''
  #child?: ChildProcess

  private constructor(
    readonly env: Env,
    private readonly flags: string[],
    private readonly token: string,
  ) {}

  /** With an empty `token`, the server makes its own. */
  static async start(env: Env, flags = ['--no-semantic'], token = TOKEN): Promise<Served> {
    const served = new Served(env, flags, token)
    onTestFinished(() => served.kill('SIGINT'))
    await served.start()
    return served
  }

  /** After a kill, it comes back on the same port. */
  async start(): Promise<void> {
    const args = [
      'serve',
      '--data',
      dataOf(this.env),
      '--port',
      this.url.split(':')[2] ?? '0',
      ...(this.token ? ['--token', this.token] : []),
      '--no-open',
      ...this.flags,
    ]
    const env = findingNoAgents(this.env)
    const child = (this.#child = spawn(process.execPath, [cli(), ...args], { env, cwd: this.env.HOME }))
    this.output = ''
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (chunk: Buffer) => (this.output += chunk.toString()))
    await expect.poll(() => child.exitCode !== null || this.output.includes('http://')).toBe(true)
    expect(this.output).toMatch(/http:\/\/127\.0\.0\.1:\d+/)
    this.url = /http:\/\/127\.0\.0\.1:\d+/.exec(this.output)![0]
  }

  async kill(signal: NodeJS.Signals = 'SIGKILL'): Promise<void> {
    const child = this.#child
    if (child?.exitCode === null && child.signalCode === null && child.kill(signal)) await once(child, 'exit')
  }

  get exitCode(): number | null | undefined {
    return this.#child?.exitCode
  }

  get linkedToken(): string {
    return readFileSync(join(dataOf(this.env), 'link.txt'), 'utf8')
      .split('#token=')[1]!
      .trim()
  }

  request(path: string, body?: object, headers?: Env): Promise<Response> {
    const init = { method: body ? 'POST' : 'GET', body: body && JSON.stringify(body) }
    return fetch(`${this.url}/api${path}`, {
      ...init,
      headers: { authorization: `Bearer ${this.token || this.linkedToken}`, ...headers },
    })
  }

  async api<T>(path: string, body?: object): Promise<T> {
    const response = await this.request(path, body)
    if (!response.ok) throw new Error(`${path}: ${response.status} ${await response.text()}`)
    return (await response.json()) as T
  }

  async create(agent: string, options?: object): Promise<string> {
    return (await this.api<{ id: string }>('/chats', { agent, options, cwd: this.env.HOME })).id
  }

  async send(chat: string, text: string, id: string = randomUUID()): Promise<void> {
    await this.api(`/chats/${chat}/messages`, { id, text })
  }

  read(chat: string): Promise<Snapshot> {
    return this.api(`/chats/${chat}`)
  }

  async status(chat: string, status: Snapshot['status']): Promise<Snapshot> {
    await expect.poll(async () => (await this.read(chat)).status).toBe(status)
    return this.read(chat)
  }

  file(chat: string): string {
    return join(dataOf(this.env), 'chats', `${chat}.jsonl`)
  }
}
