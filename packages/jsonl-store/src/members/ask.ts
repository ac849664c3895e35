import { connect, type Socket } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { StoreError } from '../errors.ts'
import { encodeFrame, readFrames, type Request } from './frames.ts'
import type { MembersFolder } from './members-folder.ts'
import { withShortPath } from './short-path.ts'

/** How long to wait when the peer has more connections waiting than the OS will queue. */
const BUSY_MS = 20

export interface AskOptions {
  /** How long the peer may be silent. */
  patienceMs: number
  signal?: AbortSignal
}

export function connectTo(folder: MembersFolder, peer: string): Socket {
  if (!folder.isTrusted || !folder.isAlive(peer)) throw new Error('it is not a live member')
  return withShortPath(folder.socketOf(peer), (path) => connect({ path }))
}

/** Throws `unavailable` if the request has not run and never will, and `unknown` if it may have. */
export async function ask(
  folder: MembersFolder,
  peer: string,
  request: Request,
  options: AskOptions,
): Promise<unknown> {
  const opening =
    encodeFrame({ type: 'hello', patienceMs: options.patienceMs }) + encodeFrame({ type: 'request', request })
  const deadline = performance.now() + options.patienceMs
  for (;;) {
    const progress = { mayHaveRun: false }
    try {
      options.signal?.throwIfAborted()
      return await exchange(connectTo(folder, peer), opening, progress, options)
    } catch (cause) {
      if (progress.mayHaveRun) throw new StoreError('unknown', `Member ${peer} took a request and gave no reply`, cause)
      if ((cause as NodeJS.ErrnoException).code !== 'EAGAIN' || performance.now() > deadline)
        throw new StoreError('unavailable', `Member ${peer} of ${folder.store.path} can't be reached`, cause)
      await sleep(BUSY_MS)
    }
  }
}

function exchange(
  socket: Socket,
  opening: string,
  progress: { mayHaveRun: boolean },
  { patienceMs, signal }: AskOptions,
): Promise<unknown> {
  return new Promise((resolve, reject) => {
    let isSilent = false
    const silence = setTimeout(() => {
      isSilent = true
      // If it is this process that was held up, the peer's signs of life are waiting to be read.
      setImmediate(() => isSilent && socket.destroy(new Error(`it was silent for ${patienceMs} ms`)))
    }, patienceMs)
    // A request that is running fails only once the peer has hung up too, so that it can't write after that.
    const abort = (): Socket => (progress.mayHaveRun ? socket.end() : socket.destroy(signal?.reason as Error))
    signal?.addEventListener('abort', abort)

    socket.on('data', () => {
      isSilent = false
      silence.refresh()
    })
    readFrames(socket, (frame) => {
      if (frame.type === 'ready') {
        progress.mayHaveRun = true
        socket.write(encodeFrame({ type: 'go' }))
      } else if (frame.type === 'dropped') {
        progress.mayHaveRun = false
      } else if (frame.type === 'reply') {
        resolve(frame.reply)
        socket.destroy()
      }
    })
    socket.on('error', reject).on('close', () => {
      clearTimeout(silence)
      signal?.removeEventListener('abort', abort)
      reject(new Error('the connection ended'))
    })
    socket.write(opening)
  })
}

/** Asks a member to look for abandoned logs, and waits for no answer, so that a frozen one holds nobody up. */
export function nudge(folder: MembersFolder, peer: string): Promise<void> {
  return new Promise<void>((resolve) => {
    const socket = connectTo(folder, peer)
    socket.on('error', () => {}).on('close', () => resolve())
    socket.write(encodeFrame({ type: 'look' }), () => socket.destroy())
  }).catch(() => {}) // It looks by itself soon.
}
