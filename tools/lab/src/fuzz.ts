const { FUZZ_SEED = '1', FUZZ_TIMES = '1' } = process.env

/** Runs a case for each of `runs` seeds, or `FUZZ_TIMES` as many. `FUZZ_SEED` is the first, and a failure names its own. */
export async function fuzz(runs: number, run: (fuzzer: Fuzzer) => unknown): Promise<void> {
  const first = Number(FUZZ_SEED)
  for (let seed = first; seed < first + runs * Number(FUZZ_TIMES); seed++) {
    try {
      await run(new Fuzzer(seed))
    } catch (error) {
      if (error instanceof Error) error.message = `With FUZZ_SEED=${seed}: ${error.message}`
      throw error
    }
  }
}

/** `JSON.stringify` can't write what is nested this deep, so it stands in a value as a string. */
const DEEP = '<deep>'
const DEEP_JSON = `${'[{"a":'.repeat(5000)}1${'}]'.repeat(5000)}`

const ODD_TEXTS = ['', ' ', '\0', '\n', '\u2028', '\ud83d', '../a', '__proto__', 'constructor', 'toString', DEEP]
const ODD_VALUES: unknown[] = [
  null,
  true,
  false,
  0,
  -1,
  0.5,
  2 ** 53,
  1e308,
  -1e308,
  [],
  {},
  [null],
  [[]],
  [{}],
  { toString: 1 },
]
const ODD_BYTES = ['\0', '\n', '\r\n', '"', '\\', '{', '}', '[', '\ufeff', '{"type":"user",', ',"crc":"00000000"}']

type Holder = Record<string, unknown>

/** Seeded changes to valid input, which keep most of its structure so that they reach past the first check. */
export class Fuzzer {
  constructor(private state: number) {}

  /** From 0, up to but not including `count`. */
  below(count: number): number {
    let mixed = (this.state = (this.state + 0x9e3779b9) | 0)
    mixed = Math.imul(mixed ^ (mixed >>> 16), 0x85ebca6b)
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35)
    return ((mixed ^ (mixed >>> 16)) >>> 0) % Math.max(1, count)
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)]!
  }

  /** JSON lines of the records, with some dropped, repeated or moved, and some fields changed. */
  lines(valid: readonly unknown[]): string[] {
    const records = JSON.parse(JSON.stringify(valid)) as unknown[]
    for (let n = this.below(4); n > 0; n--) {
      const at = this.below(records.length)
      const taken = structuredClone(this.below(2) ? records.splice(at, 1) : records.slice(at, at + 3))
      if (this.below(3)) records.splice(this.below(records.length), 0, ...taken)
    }
    const places = placesIn(records)
    for (let n = this.below(places.length >> 3) + 1; n > 0; n--) this.#change(this.pick(places), places)
    return records.map((record) => JSON.stringify(record ?? null).replaceAll(`"${DEEP}"`, DEEP_JSON))
  }

  /** The bytes with stretches flipped, zeroed, dropped, repeated or added to, as disks and editors do. */
  bytes(bytes: Buffer): Buffer {
    for (let n = this.below(5); n > 0; n--) {
      const start = this.below(bytes.length)
      const end = start + 1 + this.below(this.pick([1, 30, 3000]))
      const stretch = bytes.subarray(start, end)
      const instead = this.pick([
        [stretch.map((byte) => byte ^ (1 << (start % 8)))],
        [Buffer.alloc(stretch.length)],
        [],
        [stretch, stretch],
        [Buffer.from(this.pick(ODD_BYTES)), stretch],
      ])
      bytes = Buffer.concat([bytes.subarray(0, start), ...instead, bytes.subarray(end)])
    }
    return bytes
  }

  #change([holder, key]: [Holder, string], places: [Holder, string][]): void {
    const old = holder[key]
    // Another record's value for the same field is valid in itself, and wrong in its context.
    const [other] = this.pick(places.filter(([, name]) => name === key))
    const text = typeof old === 'string' ? old : ''
    const at = this.below(text.length)
    const value = this.pick<unknown>([
      undefined,
      other[key],
      other[key],
      this.pick(ODD_VALUES),
      this.pick(ODD_TEXTS),
      typeof old === 'number' ? this.pick([old + 1, old - 1, 1e308]) : text.slice(0, at),
      text.slice(0, at) + text.slice(at, at + 12).repeat(200) + text.slice(at),
    ])
    holder[key] = structuredClone(value)
  }
}

function placesIn(value: unknown): [Holder, string][] {
  if (typeof value !== 'object' || value === null) return []
  return Object.entries(value).flatMap(([key, field]) => [[value as Holder, key], ...placesIn(field)])
}
