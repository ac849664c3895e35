import type { Sink } from '@inkfirst/core/log'
import { Backpressure, type Limits } from './backpressure.ts'

/** The part of a write queue that a sink needs. */
export interface SinkQueue<S, T> {
  readonly holding: boolean
  write(decide: (state: S) => readonly T[]): void
  released(): Promise<unknown>
}

export interface EventSink<E, H = unknown> extends Sink<E, H> {
  /** Hands over what was buffered, and from then on each event as it comes. */
  bind<S>(queue: SinkQueue<S, E>): void
  /** The same, with a function that turns each event into what is written. */
  bind<S, T>(queue: SinkQueue<S, T>, decide: (state: S, event: E) => readonly T[]): void
  /** Drops what was never bound, and refuses what comes later. */
  close(): void
}

export interface SinkOptions<H> extends Limits {
  onHint?: (value: H) => void
}

export class SinkError extends Error {
  override readonly name = 'SinkError'

  constructor(
    readonly code: 'closed' | 'already_bound',
    message: string,
  ) {
    super(message)
  }
}

export function createSink<E, H = unknown>(options: SinkOptions<H> = {}): EventSink<E, H> {
  const pressure = new Backpressure(options)
  let buffer: { event: E; released: () => void }[] = []
  let handOver: ((event: E) => void) | undefined
  let bound = false
  let closed = false

  const checkOpen = (): void => {
    if (closed) throw new SinkError('closed', 'The sink is closed')
  }

  return {
    emit(event) {
      checkOpen()
      if (handOver) handOver(event)
      else buffer.push({ event, released: pressure.admit(event) })
    },

    hint(value) {
      if (!closed) options.onHint?.(value)
    },

    ready: () => pressure.ready(),

    bind<S, T>(queue: SinkQueue<S, T>, decide = (_state: S, event: E): readonly T[] => [event as unknown as T]) {
      checkOpen()
      if (bound) throw new SinkError('already_bound', 'The sink is already bound to a queue')
      bound = true
      const write = (event: E): void => {
        queue.write((state) => decide(state, event))
        if (!queue.holding) return
        const released = pressure.admit(event)
        queue.released().then(released, released)
      }

      // An event that is emitted meanwhile, by a subscriber say, joins the end of the buffer.
      const errors: unknown[] = []
      for (const { event, released } of buffer) {
        try {
          write(event)
        } catch (error) {
          errors.push(error)
        }
        released()
      }
      buffer = []
      handOver = write
      if (errors.length) throw errors[0]
    },

    close() {
      closed = true
      buffer = []
      pressure.resume()
    },
  }
}
