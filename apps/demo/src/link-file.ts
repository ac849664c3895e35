import { randomUUID } from 'node:crypto'
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { resolve } from 'node:path'

const CHECK_MS = 1000

/** `link.txt`, which has the page's link with its token. Of the servers on one data folder, it names one that runs. */
export class LinkFile {
  readonly path: string
  #own?: string
  #timer?: NodeJS.Timeout

  constructor(data: string) {
    this.path = resolve(data, 'link.txt')
  }

  read(): string | undefined {
    try {
      return readFileSync(this.path, 'utf8')
    } catch {
      return undefined
    }
  }

  /** Writes this server's link now, and again whenever a server that ends has removed its own. */
  publish(link: string): void {
    const text = (this.#own = `${link}\n`)
    this.#write(text)
    this.#timer = setInterval(() => {
      try {
        if (!existsSync(this.path)) this.#write(text)
      } catch {
        // The disk may have room at the next check.
      }
    }, CHECK_MS).unref()
  }

  withdraw(): void {
    clearInterval(this.#timer)
    if (this.#own !== undefined && this.read() === this.#own) rmSync(this.path, { force: true })
  }

  /** Always as a new file, because one that is there may be a symbolic link, or open in someone else's hands. */
  #write(text: string): void {
    const draft = `${this.path}.${randomUUID()}`
    try {
      writeFileSync(draft, text, { mode: 0o600, flag: 'wx' })
      renameSync(draft, this.path)
    } finally {
      rmSync(draft, { force: true })
    }
  }
}
