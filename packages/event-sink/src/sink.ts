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

interface Buffered<E> {
  event: E
  released: () => void
}

/** `released` is given for an event that was admitted already. */
type HandOver<E> = (event: E, released?: () => void) => void

export function createSink<E, H = unknown>(options: SinkOptions<H> = {}): EventSink<E, H> {
  const pressure = new Backpressure(options)
  let buffer: Buffered<E>[] = []
  let handOver: HandOver<E> | undefined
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
      const write = handOverTo(queue, decide, pressure)
      const errors = drain(buffer, write)
      buffer = []
      handOver = write
      if (errors.length > 0) throw errors[0]
    },

    close() {
      closed = true
      buffer = []
      pressure.resume()
    },
  }
}

function handOverTo<E, S, T>(
  queue: SinkQueue<S, T>,
  decide: (state: S, event: E) => readonly T[],
  pressure: Backpressure,
): HandOver<E> {
  /** Uncounts the last event. That event is usually released before the next comes, so nothing waits for it until then. */
  let releaseLast: (() => void) | undefined
  const awaitLast = (): void => {
    const released = releaseLast
    releaseLast = undefined
    if (released && queue.holding) queue.released().then(released, released)
    else released?.()
  }
  return (event, released) => {
    awaitLast()
    queue.write((state) => decide(state, event))
    awaitLast() // A subscriber may have emitted during the write.
    // An event that is released by now is never measured.
    releaseLast = released ?? (queue.holding ? pressure.admit(event) : undefined)
    if (released || pressure.isPaused) awaitLast()
  }
}

/** Returns what the writes threw. An event that is emitted meanwhile, by a subscriber say, joins the buffer's end. */
function drain<E>(buffer: Buffered<E>[], write: HandOver<E>): unknown[] {
  const errors: unknown[] = []
  for (const { event, released } of buffer) {
    try {
      write(event, released)
    } catch (error) {
      errors.push(error)
      released()
    }
  }
  return errors
}
