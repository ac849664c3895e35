import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { until } from '../real/system.ts'
import { ROOT } from '../root.ts'
import type { Heard, HostSettings } from './host/reports.ts'

/** One life of a host, from when it is a spare. */
export class HostProcess {
  /** Whether its socket takes requests. */
  isListening = false
  #slot?: number
  #token?: string
  #port?: number
  #isEnding = false
  #stderr = ''
  readonly #child
  readonly #closed: Promise<unknown>

  constructor(
    readonly name: string,
    bundle: string,
    onReport: (heard: Heard) => void,
  ) {
    this.#child = spawn(process.execPath, [bundle], { env: { NODE_PATH: join(ROOT, 'tools/torture/node_modules') } })
    this.#closed = once(this.#child, 'close').then(() => (this.isListening = false))
    this.#child.stdin.on('error', () => {}) // `check` tells of its death.
    this.#child.stderr.on('data', (chunk) => (this.#stderr += chunk))
    createInterface(this.#child.stdout).on('line', (line) => {
      const heard = { ...JSON.parse(line), host: name, slot: this.#slot } as Heard
      if (heard.type === 'listening') this.#port = heard.port
      else onReport(heard)
    })
  }

  async serve(slot: number, settings: HostSettings): Promise<void> {
    this.#slot = slot
    this.#token = settings.token
    this.#child.stdin.write(`${JSON.stringify(settings)}\n`)
    await until(`${this.name} listens`, () => this.#port ?? this.#hasExited)
    this.check()
    this.isListening = true
  }

  request(
    path: string,
    init: Omit<RequestInit, 'headers'> & { headers?: Record<string, string> } = {},
  ): Promise<Response> {
    const headers = { authorization: `Bearer ${this.#token}`, ...init.headers }
    return fetch(`http://127.0.0.1:${this.#port}/api${path}`, { ...init, headers })
  }

  signal(signal: 'SIGSTOP' | 'SIGCONT'): void {
    this.#child.kill(signal)
  }

  async kill(): Promise<void> {
    this.#isEnding = true
    this.#child.kill('SIGKILL')
    await this.#closed
  }

  async drain(deadlineMs: number): Promise<void> {
    this.#isEnding = true
    this.#child.stdin.write(`${JSON.stringify({ deadlineMs })}\n`)
    await until(`${this.name} has drained`, () => this.#hasExited)
    await this.#closed
    assert.equal(this.#child.exitCode, 0, `The drain of ${this.name} failed:\n${this.#stderr}`)
  }

  /** Throws if it has died by itself, or logged an error that no caller was meant to get. */
  check(): void {
    assert(this.#isEnding || !this.#hasExited, `${this.name} died by itself:\n${this.#stderr}`)
    assert(!this.#stderr, `${this.name} logged:\n${this.#stderr}`)
  }

  get #hasExited(): boolean {
    return this.#child.exitCode !== null || this.#child.signalCode !== null
  }
}
