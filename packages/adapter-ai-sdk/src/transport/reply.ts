import type { UIMessageChunk } from 'ai'
import type { Frame } from '../protocol.ts'
import type { Chunks } from './chunks.ts'
import type { Files } from './files.ts'

export type Stream = ReadableStream<UIMessageChunk>

export interface ReplyOptions {
  connect: (signal: AbortSignal) => AsyncGenerator<Frame>
  chunks: Chunks
  files: Files
  signal?: AbortSignal
  /** Called when the chunks so far have been taken. */
  onTaken?: () => void
}

/** One reply as streams of chunks. Its connection can outlast a stream, so that the next goes on where that one ended. */
export class Reply {
  /** Whether the turn only waits for an answer. */
  isParked = false
  /** The send whose reply runs while this one's message waits. */
  ahead?: string
  /** Whether its last frame has come. */
  isOver = false
  failure?: { error: unknown }
  readonly #left = new AbortController()
  readonly #signal: AbortSignal
  readonly #frames: AsyncGenerator<Frame>
  #unread: UIMessageChunk[] = []

  constructor(private readonly options: ReplyOptions) {
    this.#signal = AbortSignal.any([this.#left.signal, ...(options.signal ? [options.signal] : [])])
    this.#frames = options.connect(this.#signal)
  }

  get id(): string {
    return this.options.chunks.messageId
  }

  /** Whether something that was shown has been taken back, which no chunk can say. */
  get isStale(): boolean {
    return this.options.chunks.isStale
  }

  get isLeft(): boolean {
    return this.#signal.aborted
  }

  /** Stops listening. */
  leave(): void {
    this.#left.abort()
  }

  /** Makes the next stream begin with the whole reply as it is now. */
  async replay(): Promise<void> {
    const notInItems = this.#unread.filter((chunk) => this.isOver || 'transient' in chunk)
    this.#unread = [...(await this.options.files.usable(this.options.chunks.replay())), ...notInItems]
  }

  /** The chunks that no stream has had. It ends with the reply, or once `pauses` is true. */
  stream(pauses: () => boolean = () => false): Stream {
    const pull = async (stream: ReadableStreamDefaultController<UIMessageChunk>): Promise<void> => {
      while (this.#unread.length === 0) {
        this.options.onTaken?.()
        if (this.failure) throw this.failure.error
        if (this.isOver || pauses()) return stream.close()
        await this.#read()
      }
      for (const chunk of this.#unread.splice(0)) stream.enqueue(chunk)
    }
    return new ReadableStream({ pull, cancel: () => this.leave() }, { highWaterMark: 0 })
  }

  /** Resolves when a stream would have something to say. */
  async untilNews(): Promise<void> {
    while (this.#unread.length === 0 && !this.isStale && !this.isOver && !this.failure) {
      await this.#read()
      if (this.#unread.length === 0) this.options.onTaken?.()
    }
  }

  async #read(): Promise<void> {
    try {
      const { value: frame = { type: 'end' } } = (await this.#frames.next()) as { value?: Frame }
      this.#unread = await this.options.files.usable([...this.options.chunks.of(frame)])
      this.isParked = frame.type === 'parked'
      this.ahead = frame.type === 'behind' ? frame.send : undefined
      this.isOver = frame.type === 'end'
      if (this.isOver) await this.#frames.return(undefined)
    } catch (error) {
      this.failure = { error }
    }
  }
}
