/** A map that forgets its oldest keys, so that a file of any length is read in flat memory. */
export class Recent<V> {
  #newer = new Map<string, V>()
  #older = new Map<string, V>()

  /** It remembers at least this many. */
  constructor(private readonly size: number) {}

  get(key: string): V | undefined {
    return this.#newer.get(key) ?? this.#older.get(key)
  }

  set(key: string, value: V): void {
    if (this.#newer.size >= this.size) [this.#older, this.#newer] = [this.#newer, new Map<string, V>()]
    this.#newer.set(key, value)
  }
}
