import { constants } from 'node:os'

export type ExitSignal = 'SIGTERM' | 'SIGINT'

/**
 * Does some work before the listeners that the process has for SIGTERM and SIGINT. Next.js's own would exit in mid-turn
 * if no page is connected, and otherwise wait for streams that never end.
 */
export function beforeExit(work: (signal: ExitSignal) => Promise<unknown>): void {
  let isEnding = false
  for (const signal of ['SIGTERM', 'SIGINT'] as const) {
    const others = process.rawListeners(signal) as NodeJS.SignalsListener[]
    const exit = (): void => {
      if (others.length === 0) process.exit(128 + constants.signals[signal])
      // A listener may count the others, or remove itself and send the signal again.
      process.off(signal, listener)
      for (const other of others) process.on(signal, other)
      for (const other of others) other.call(process, signal)
    }
    const listener = (): void => {
      // A shell and npm may both pass on one signal.
      if (!isEnding) void work(signal).finally(exit)
      isEnding = true
    }
    // Ours comes first, so that the signal has a listener at every moment.
    process.on(signal, listener)
    for (const other of others) process.off(signal, other)
  }
}
