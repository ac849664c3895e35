import { once } from 'node:events'
import { type AddressInfo, connect, createServer, type Socket } from 'node:net'
import { endOnce } from './leftovers.ts'
import { withParts } from './query.ts'

export interface Proxy {
  /** The given URL with the proxy's port. */
  readonly url: string
  /** Closes every connection, and each new one until `heal`. */
  cut(): void
  /** Holds back all traffic until `heal`, also a close and a new connection. Nothing is lost. */
  stall(): void
  /** Passes requests on and drops all replies. `heal` then closes the connections that lost one. */
  loseReplies(): void
  heal(): void
  /**
   * Lets the next transaction whose request matches run to its end, and closes that one connection in place of the reply.
   * The pattern sees the statement and its parameters. Resolves when the reply has been lost.
   */
  loseNextCommitReply(matching?: RegExp): Promise<void>
  /** Closes every connection, and sends new ones to the port of this URL. */
  retarget(url: string): void
  stop(): Promise<void>
}

const WRITES = /\b(insert|update|delete|commit)\b/i

/** How the server's ReadyForQuery message starts. One more byte follows, which is `I` outside a transaction. */
const READY = 'Z\0\0\0\x05'

/** A TCP proxy on loopback, in front of a server on loopback. */
export async function startProxy(target: string): Promise<Proxy> {
  let mode: 'open' | 'cut' | 'stalled' | 'losing' = 'open'
  let trap: { matching: RegExp; spring: () => void } | undefined
  const sockets = new Set<Socket>()
  const untilHealed: (() => void)[] = []
  const pass = (step: () => void): void => (mode === 'stalled' ? void untilHealed.push(step) : step())
  const closeAll = (): void => sockets.forEach((socket) => socket.destroy())

  function link(client: Socket): void {
    const server = connect({ host: '127.0.0.1', port: Number(new URL(target).port), noDelay: true })
    let trapped: { spring: () => void; reply: Buffer } | undefined
    let hasLostReply = false

    function request(chunk: Buffer): void {
      if (trap?.matching.test(chunk.toString())) {
        trapped = { spring: trap.spring, reply: Buffer.alloc(0) }
        trap = undefined
      }
      server.write(chunk)
    }

    function reply(chunk: Buffer): void {
      if (mode === 'losing' && !hasLostReply) {
        hasLostReply = true
        untilHealed.push(() => client.destroy())
      }
      if (hasLostReply) return
      if (!trapped) return void client.write(chunk)
      trapped.reply = Buffer.concat([trapped.reply, chunk])
      const end = trapped.reply.subarray(-READY.length - 1).toString('latin1')
      if (end === `${READY}I`) {
        client.destroy()
      } else if (end.startsWith(READY)) {
        client.write(trapped.reply)
        trapped.reply = Buffer.alloc(0)
      }
    }

    client.on('close', () => trapped?.spring())
    for (const [socket, other, forward] of [
      [client, server, request],
      [server, client, reply],
    ] as const) {
      sockets.add(socket)
      socket.on('data', (chunk: Buffer) => pass(() => forward(chunk)))
      socket.on('error', () => {})
      socket.on('close', () => {
        sockets.delete(socket)
        pass(() => other.end())
      })
    }
  }

  const listener = createServer({ noDelay: true }, (client) => (mode === 'cut' ? client.destroy() : link(client)))
  await once(listener.listen(0, '127.0.0.1'), 'listening')

  return {
    url: withParts(target, { port: String((listener.address() as AddressInfo).port) }),
    cut() {
      mode = 'cut'
      closeAll()
    },
    stall: () => void (mode = 'stalled'),
    loseReplies: () => void (mode = 'losing'),
    heal() {
      mode = 'open'
      for (const step of untilHealed.splice(0)) step()
    },
    loseNextCommitReply: (matching = WRITES) => new Promise((spring) => (trap = { matching, spring })),
    retarget(url) {
      target = url
      closeAll()
    },
    stop: endOnce(async () => {
      closeAll()
      await once(listener.close(), 'close')
    }),
  }
}
