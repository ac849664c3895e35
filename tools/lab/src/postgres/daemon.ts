import { type ChildProcess, execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { chownSync, closeSync, mkdtempSync, openSync, readFileSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import { endOnce } from './leftovers.ts'
import { serverUser } from './programs.ts'
import { query } from './query.ts'

/** Reads the pid of the running server from each line. Its input ends when this process does, even by SIGKILL. */
const WATCHDOG = `
while read -r line; do pid=$line; done
if [ -n "$pid" ]; then
  kill -s "$2" "$pid"; kill -s CONT "$pid"
  for _ in 1 2 3 4 5 6 7 8 9 10; do kill -0 "$pid" && sleep 1; done
fi
rm -rf "$1"`

const START_MS = 60_000

/** A server program in a scratch folder. Neither outlives this process. */
export class Daemon {
  readonly folder = mkdtempSync(join(tmpdir(), 'inkfirst-postgres-'))
  readonly #user = serverUser()
  readonly #options = { ...this.#user, cwd: this.folder, env: { PATH: '/usr/bin:/bin', LC_ALL: 'C' } }
  readonly #watchdog: ChildProcess
  #server?: ChildProcess

  /** @param killSignal Ends the program at once, with its children. */
  constructor(private readonly killSignal: 'SIGQUIT' | 'SIGKILL') {
    this.#own(this.folder)
    this.#watchdog = spawn('/bin/sh', ['-c', WATCHDOG, 'watchdog', this.folder, killSignal.slice(3)], {
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
    })
  }

  get pid(): number | undefined {
    return this.#server?.pid
  }

  log(): string {
    return readFileSync(join(this.folder, 'log'), 'utf8')
  }

  write(name: string, text: string): void {
    writeFileSync(join(this.folder, name), text)
    this.#own(join(this.folder, name))
  }

  async run(program: string, args: string[]): Promise<void> {
    await promisify(execFile)(program, args, this.#options)
  }

  /** Resolves once the server answers at `url`. */
  async start(program: string, args: string[], url: string): Promise<void> {
    const log = openSync(join(this.folder, 'log'), 'a')
    const server = (this.#server = spawn(program, args, {
      ...this.#options,
      detached: true,
      stdio: ['ignore', log, log],
    }))
    closeSync(log)
    this.#watchdog.stdin!.write(`${server.pid}\n`)
    server.on('exit', () => {
      this.#server = undefined
      this.#watchdog.stdin!.write('\n')
    })
    for (const deadline = Date.now() + START_MS; ; await sleep(25)) {
      try {
        await query(url, 'select')
        return
      } catch (cause) {
        if (!this.#server || Date.now() > deadline)
          throw new Error(`${program} did not start:\n${this.log()}`, { cause })
      }
    }
  }

  async kill(signal: NodeJS.Signals = this.killSignal): Promise<void> {
    if (this.#server?.kill(signal)) await once(this.#server, 'exit')
  }

  /** Ends the server, and deletes the folder. */
  readonly remove = endOnce(async () => {
    await this.kill()
    this.#watchdog.stdin!.end()
    await once(this.#watchdog, 'exit')
  })

  /** Runs the steps that set the server up, and leaves nothing behind if one fails. */
  async setUp<T>(steps: () => Promise<T>): Promise<T> {
    try {
      return await steps()
    } catch (error) {
      await this.remove()
      throw error
    }
  }

  #own(path: string): void {
    if (this.#user) chownSync(path, this.#user.uid, this.#user.gid)
  }
}
