const EVERY_MS = 15_000

/** Tells the user, while it runs, for how long the provider has been silent. */
export class StallWatch {
  #timer?: ReturnType<typeof setInterval>
  #heardAt = Date.now()

  /** `isWaiting` is false while the silence is a tool's. */
  start(hint: (text: string) => void, isWaiting: () => boolean): void {
    this.heard()
    this.#timer = setInterval(() => {
      const silence = Date.now() - this.#heardAt
      if (silence < EVERY_MS || !isWaiting()) return
      hint(
        `The model's provider has sent nothing for ${inWords(silence)}. It may be busy, or the request is being retried.`,
      )
    }, EVERY_MS)
  }

  heard(): void {
    this.#heardAt = Date.now()
  }

  stop(): void {
    clearInterval(this.#timer)
  }
}

function inWords(ms: number): string {
  return ms < 120_000 ? `${Math.floor(ms / 1000)} seconds` : `${Math.floor(ms / 60_000)} minutes`
}
