import { SingleBar } from 'cli-progress'

/** The bar appears only once the work has taken this long. */
const QUIET_MS = 500

/** A bar on standard error, if that is a terminal. */
export class Progress {
  readonly #since = performance.now()
  #bar?: SingleBar

  constructor(private readonly label: string) {}

  update(done: number, total: number, note = ''): void {
    if (performance.now() - this.#since < QUIET_MS) return
    if (!this.#bar) {
      this.#bar = new SingleBar({ format: `${this.label} [{bar}] {value}/{total} chats {note}`, clearOnComplete: true })
      this.#bar.start(total, done, { note })
    }
    this.#bar.setTotal(total)
    this.#bar.update(done, { note })
  }

  stop(): void {
    this.#bar?.stop()
  }
}
