import type { Random } from './random.ts'

/** What an fsync covers: the file as it was when the call was made. */
export interface Flush {
  content: Buffer
  version: number
  blocks: number[]
}

/** One file, as the page cache has it and as the disk does. */
export class SimFile {
  /** Replaced at each change, never changed in place. */
  cache: Buffer = Buffer.alloc(0)
  modified = 0
  /** How many fsyncs have failed. As on Linux, each is reported to every descriptor that was open by then. */
  failures = 0
  /** Blocks that a failed fsync marked clean. No fsync writes them until they are written to again. */
  readonly dropped = new Set<number>()
  #disk: Buffer = Buffer.alloc(0)
  /** Each dirty block's last change. */
  readonly #dirty = new Map<number, number>()
  #version = 0
  #decoded?: { from: Buffer; text: string }
  #syncedVersion = 0

  constructor(
    readonly ino: number,
    private readonly blockSize: number,
    private readonly random: Random,
  ) {}

  /** The cache, one character for each byte. */
  get text(): string {
    if (this.#decoded?.from !== this.cache) this.#decoded = { from: this.cache, text: this.cache.toString('latin1') }
    return this.#decoded.text
  }

  write(bytes: Buffer, offset: number): void {
    const start = Math.min(offset, this.cache.length)
    this.cache = resized(this.cache, Math.max(this.cache.length, offset + bytes.length))
    bytes.copy(this.cache, offset)
    this.#touch(start, offset + bytes.length)
    if (this.random.chance(0.05)) this.#writeBack()
  }

  truncate(size: number): void {
    const before = this.cache.length
    this.cache = resized(this.cache, size)
    this.#touch(Math.min(before, size), Math.max(before, size))
  }

  startSync(): Flush {
    return { content: this.cache, version: this.#version, blocks: [...this.#dirty.keys()] }
  }

  finishSync({ content, version, blocks }: Flush): void {
    if (version < this.#syncedVersion) return
    this.#syncedVersion = version
    this.#disk = resized(this.#disk, content.length)
    for (const block of blocks) {
      this.#copy(block, content, this.#disk)
      if (this.#dirty.get(block)! <= version) this.#dirty.delete(block)
    }
  }

  /** Its blocks count as clean, and some leave the cache at once, so that reading them finds what the disk has. */
  failSync({ version, blocks }: Flush): void {
    this.failures++
    this.cache = Buffer.from(this.cache)
    const evicts = this.random.chance(0.5)
    for (const block of blocks.filter((one) => this.#dirty.get(one)! <= version)) {
      this.#dirty.delete(block)
      if (evicts && this.random.chance(0.5)) this.#copy(block, this.#disk, this.cache)
      else if (block * this.blockSize < this.cache.length) this.dropped.add(block)
    }
  }

  cutPower(): void {
    this.#writeBack()
    this.cache = Buffer.from(this.#disk)
    this.#dirty.clear()
    this.dropped.clear()
  }

  /** The length and each dirty block reach the disk or don't. A new block that doesn't is off the end, or zeros. */
  #writeBack(): void {
    const { random, cache } = this
    const grown = Math.max(0, cache.length - this.#disk.length)
    const size = random.pick([this.#disk.length, this.#disk.length + random.below(grown), cache.length, cache.length])
    const share = random.pick([0, 0.5, 0.8, 1])
    this.#disk = resized(this.#disk, size)
    for (const block of this.#dirty.keys()) if (random.chance(share)) this.#copy(block, cache, this.#disk)
  }

  #touch(start: number, end: number): void {
    this.#version++
    for (let block = Math.floor(start / this.blockSize); block * this.blockSize < end; block++) {
      this.#dirty.set(block, this.#version)
      this.dropped.delete(block)
    }
  }

  #copy(block: number, from: Buffer, to: Buffer): void {
    const start = block * this.blockSize
    to.subarray(start, start + this.blockSize)
      .fill(0)
      .set(from.subarray(start, Math.min(start + this.blockSize, to.length)))
  }
}

function resized(bytes: Buffer, size: number): Buffer {
  return Buffer.concat([bytes], size)
}
