import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { ROOT } from '../root.ts'
import { until } from './system.ts'

const SERVER = join(ROOT, 'tools/torture/dist/server.js')

/** One life of the server. */
export class HostProcess {
  readonly #token = randomUUID()
  readonly #child
  readonly #closed: Promise<unknown>
  readonly #lines: string[] = []

  /** Does some work with a server on this folder, and then kills it if the work has not. */
  static async with<T>(folder: string, work: (host: HostProcess) => Promise<T>): Promise<T> {
    const host = new HostProcess(folder)
    try {
      await until('the server listens', () => host.reported('port').length || host.#child.exitCode !== null)
      return await work(host)
    } finally {
      await host.kill()
    }
  }

  private constructor(readonly folder: string) {
    this.#child = spawn(process.execPath, [SERVER, folder], {
      env: { TOKEN: this.#token },
      stdio: ['pipe', 'pipe', 'inherit'],
    })
    this.#closed = once(this.#child, 'close')
    createInterface(this.#child.stdout).on('line', (line) => this.#lines.push(line))
  }

  get pid(): number {
    return this.#child.pid!
  }

  get isKilled(): boolean {
    return this.#child.killed
  }

  reported(word: 'port' | 'ran' | 'ended' | 'error'): string[] {
    return this.#lines.filter((line) => line.startsWith(`${word} `)).map((line) => line.slice(word.length + 1))
  }

  request(method: string, path: string, body?: object, headers?: Record<string, string>): Promise<Response> {
    return fetch(`http://127.0.0.1:${this.reported('port')[0]}/api${path}`, {
      method,
      body: body && JSON.stringify(body),
      headers: { authorization: `Bearer ${this.#token}`, ...headers },
    })
  }

  /** Throws the reply's error, with its `code`. */
  async call<T>(method: string, path: string, body?: object): Promise<T> {
    const response = await this.request(method, path, body)
    const reply = (await response.json()) as T & { error: { code: string; message: string } }
    if (!response.ok) throw Object.assign(new Error(reply.error.message), reply.error)
    return reply
  }

  async kill(): Promise<void> {
    this.#child.kill('SIGKILL')
    await this.#closed
    assert.equal(this.#child.signalCode, 'SIGKILL', 'The server died by itself')
  }
}
