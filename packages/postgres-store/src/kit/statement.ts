import { connect, type Socket } from 'node:net'
import pg from 'pg'
import { Failure } from './failure.ts'

export interface StatementOptions {
  /** How long the server may stay silent. */
  timeoutMs: number
  /** It is not cancelled when that time is up, because it may be slow and is worth finishing. */
  isLeftRunning?: boolean
}

/** A statement gets a millisecond more for each this many bytes that it sends. */
const BYTES_PER_MS = 2000
const CANCEL_REQUEST_CODE = 80877102
const CANCEL_TIMEOUT_MS = 2000

/** The parsers that our statements rely on, whatever the app has set for its own. */
const PARSERS: Record<number, (text: string) => unknown> = {
  [pg.types.builtins.INT8]: Number,
  [pg.types.builtins.JSON]: JSON.parse,
}
const types = {
  getTypeParser: (oid: number): unknown => PARSERS[oid] ?? pg.types.getTypeParser(oid),
} as pg.CustomTypesConfig

/** Whether a connection ends at the server itself. Only those are sent a cancel request, which can crash PgBouncer 1.18 and 1.19. */
const isDirect = new WeakMap<pg.PoolClient, boolean>()

/** Finds out, once for each connection, whether a pooler is in the way. A pooler makes up the process id that it gives a client. */
export async function detectPooler(client: pg.PoolClient, options: StatementOptions): Promise<void> {
  if (isDirect.has(client)) return
  const [row] = await run<{ pid: number }>(client, 'select pg_backend_pid()::bigint as pid', [], options)
  isDirect.set(client, row!.pid === (client as unknown as { processID: number }).processID)
}

/** Runs one statement, and throws a `Failure`. A connection that falls silent is destroyed. */
export async function run<Row>(
  client: pg.PoolClient,
  text: string,
  values: unknown[],
  { timeoutMs, isLeftRunning }: StatementOptions,
): Promise<Row[]> {
  const socket = socketOf(client)
  const bytes = values.reduce<number>((sum, value) => sum + (Buffer.isBuffer(value) ? value.length : 0), 0)
  const stopWatching = onSilence(socket, timeoutMs + bytes / BYTES_PER_MS, () => {
    if (!isLeftRunning && isDirect.get(client)) cancel(client)
    socket.destroy(new Error(`no answer within ${Math.round(timeoutMs)} ms`))
  })
  // When the wait for a standby is cancelled, PostgreSQL reports success, and only warns that the standby may lack the commit.
  let unconfirmed: Error | undefined
  const onNotice = ({ routine, message }: { routine?: string; message?: string }): void => {
    if (routine === 'SyncRepWaitForLSN') unconfirmed = new Error(message)
  }
  client.on('notice', onNotice)
  try {
    const { rows } = await client.query({ text, values, types })
    if (unconfirmed) throw unconfirmed
    return rows as Row[]
  } catch (error) {
    throw new Failure(error, true)
  } finally {
    stopWatching()
    client.off('notice', onNotice)
  }
}

export function socketOf(client: pg.PoolClient): Socket {
  return (client as unknown as pg.Client).connection.stream as Socket
}

/** Returns the function that stops the watch. */
function onSilence(socket: Socket, ms: number, act: () => void): () => void {
  let [read, isStopped] = [socket.bytesRead, false]
  const check = (): void => {
    if (isStopped) return
    if (socket.bytesRead === read) return act()
    read = socket.bytesRead
    timer.refresh()
  }
  // If this process was busy, the answer may be waiting. It is read before an immediate runs.
  const timer = setTimeout(() => setImmediate(check), ms)
  return () => {
    isStopped = true
    clearTimeout(timer)
  }
}

/**
 * A server process that waits for a lock or a standby doesn't notice that its client has gone. If none were cancelled, our
 * attempts would use up the server's connections. The driver can cancel only through a client that has not connected.
 */
function cancel(client: pg.PoolClient): void {
  const { host, port, processID, secretKey } = client as unknown as pg.Client & { processID: number; secretKey: number }
  const request = Buffer.alloc(16)
  ;[request.length, CANCEL_REQUEST_CODE, processID, secretKey].forEach((field, n) => request.writeInt32BE(field, 4 * n))
  const socket = host.startsWith('/') ? connect(`${host}/.s.PGSQL.${port}`) : connect(port, host)
  const end = (): unknown => socket.destroy()
  socket.on('error', end).setTimeout(CANCEL_TIMEOUT_MS, end).unref().resume().write(request)
}
