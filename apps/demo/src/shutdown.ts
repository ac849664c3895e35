import { EventEmitter, once } from 'node:events'
import type { Server } from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Host } from '@inkfirst/host'
import { warn } from './terminal.ts'

/** Docker kills a process ten seconds after its SIGTERM. */
const EXIT_WITHIN_MS = 9500
/** How long closing may take after a drain that ran to its deadline. */
const CLOSING_MS = 1500
/** How long the last replies get to reach their clients. */
const FLUSH_MS = 300

/** Resolves when the host should be closed: after a drain for SIGTERM, and at once for any other signal or a second one. */
export async function untilStopped(server: Server, host: Host, drainMs: number): Promise<void> {
  const signals = new EventEmitter()
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => signals.emit('stop', signal))
  const [signal] = (await once(signals, 'stop')) as [string]
  // This refuses new connections, and keeps those that are in the middle of a reply.
  const disconnected = once(server.close(), 'close')
  if (signal !== 'SIGTERM') return
  setTimeout(giveUp, Math.max(EXIT_WITHIN_MS, drainMs + CLOSING_MS)).unref()
  const drain = async (): Promise<void> => {
    await host.drain({ deadlineMs: drainMs })
    server.closeIdleConnections()
    await Promise.race([disconnected, sleep(FLUSH_MS, undefined, { ref: false })])
  }
  await Promise.race([drain(), once(signals, 'stop')])
}

/** This is as safe as a crash: all that was shown is stored, and the other hosts take the chats. */
function giveUp(): void {
  warn('Closing took too long, so the server exits without it.')
  process.exit(1)
}
