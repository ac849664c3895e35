/** The only source of chance in a run, so that its seed replays it. */
export class Random {
  #state: number

  constructor(seed: number) {
    this.#state = Math.imul(seed, 0x2c1b3c6d)
  }

  /** From 0 up to but not including 1: a counter, put through MurmurHash3's finaliser. */
  next(): number {
    let x = (this.#state = (this.#state + 0x9e3779b9) | 0)
    x = Math.imul(x ^ (x >>> 16), 0x85ebca6b)
    x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35)
    return ((x ^ (x >>> 16)) >>> 0) / 2 ** 32
  }

  below(limit: number): number {
    return Math.floor(this.next() * limit)
  }

  chance(probability: number): boolean {
    return this.next() < probability
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)]!
  }

  weighted<K extends string>(weights: Record<K, number>): K {
    const choices = Object.entries(weights) as [K, number][]
    let left = this.next() * choices.reduce((sum, [, weight]) => sum + weight, 0)
    return choices.find(([, weight]) => (left -= weight) < 0)![0]
  }

  hex(length: number): string {
    let text = ''
    while (text.length < length) text += (2 ** 24 + this.below(2 ** 24)).toString(16).slice(1)
    return text.slice(0, length)
  }
}
