import { tmpdir } from 'node:os'
import { InkfirstError } from '@inkfirst/core'
import { Connection, type Launch } from './connection.ts'

const ANSWER_MS = 15_000

/** Starts the program with no thread, so that no hook or MCP server runs, and ends it when the work is done. */
export async function consult<T>(launch: Launch, work: (connection: Connection) => Promise<T>): Promise<T> {
  const connection: Connection = new Connection(launch, tmpdir(), ({ id }) => {
    if (id !== undefined) connection.respond(id, undefined)
  })
  let timer: NodeJS.Timeout | undefined
  const failure = new Promise<never>((_, reject) => {
    const silent = 'Codex does not answer. Check that `codex app-server` starts in a terminal.'
    timer = setTimeout(reject, ANSWER_MS, new InkfirstError('agent_failed', silent))
    void connection.ended.then(reject)
  })
  try {
    return await Promise.race([connection.initialize().then(() => work(connection)), failure])
  } finally {
    clearTimeout(timer)
    connection.program.kill()
    await connection.ended
  }
}
