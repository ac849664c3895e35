import type { Socket } from 'node:net'
import { encodeFrame, type Frame, readFrames, type Request } from './frames.ts'

const BEATS_PER_PATIENCE = 8
/** A member that was silent for this share of the asker's patience takes it that the asker has given up. */
const LAPSE = 0.75

export interface Handlers {
  answer(request: Request, isAwaited: () => boolean): Promise<unknown>
  look(): void
}

/** A member's side of one connection. */
export class Answering {
  #patienceMs = Infinity
  #lastSent = performance.now()
  #hasLapsed = false
  #heartbeat?: NodeJS.Timeout
  #request?: Request
  #hasStarted = false

  constructor(
    private readonly socket: Socket,
    private readonly handlers: Handlers,
  ) {
    socket.unref()
    socket.on('error', () => {}).on('close', () => clearInterval(this.#heartbeat))
    readFrames(socket, (frame) => this.#receive(frame))
  }

  /** Lets a reply that is on its way finish, unless the asker has stopped reading. */
  async close(): Promise<void> {
    const { socket } = this
    if (socket.destroyed) return
    if (!this.#hasStarted) this.#finish({ type: 'dropped' })
    const closed = new Promise((resolve) => socket.once('close', resolve))
    if (socket.writableLength === 0) socket.destroy()
    else
      socket
        .ref()
        .setTimeout(this.#patienceMs, () => socket.destroy())
        .destroySoon()
    await closed
  }

  #receive(frame: Frame): void {
    if (frame.type === 'look') {
      this.handlers.look()
    } else if (frame.type === 'hello') {
      this.#patienceMs = frame.patienceMs
      this.#heartbeat ??= setInterval(
        () => this.#send({ type: 'alive' }),
        frame.patienceMs / BEATS_PER_PATIENCE,
      ).unref()
    } else if (frame.type === 'request') {
      this.#request = frame.request
      this.#send({ type: 'ready' })
    } else if (frame.type === 'go' && this.#request && !this.#hasStarted) {
      this.#run(this.#request).catch(() => this.socket.destroy())
    }
  }

  async #run(request: Request): Promise<void> {
    if (!this.#isAwaited()) return this.#finish({ type: 'dropped' })
    this.#hasStarted = true
    this.#finish({ type: 'reply', reply: await this.handlers.answer(request, () => this.#isAwaited()) })
  }

  /** It goes by the clock, since a process that has just woken has not yet heard that the asker hung up. */
  #isAwaited(): boolean {
    this.#hasLapsed ||= performance.now() - this.#lastSent > LAPSE * this.#patienceMs
    return !this.#hasLapsed && this.socket.writable && this.socket.readable
  }

  #send(frame: Frame): void {
    // An asker that says `go` has heard `ready`, so silence before that does not count.
    if (frame.type === 'ready') this.#hasLapsed = false
    else this.#isAwaited()
    this.#lastSent = performance.now()
    if (this.socket.writable) this.socket.write(encodeFrame(frame))
  }

  #finish(frame: Frame): void {
    clearInterval(this.#heartbeat)
    if (this.socket.writable) this.socket.end(encodeFrame(frame))
  }
}
