import { constants, setPriority } from 'node:os'
import { type Program, startProgram } from '@inkfirst/adapter-kit/program'

export type Command = [program: string, ...args: string[]]

/** What each step of installing and starting Chroma is given. */
export interface Context {
  env: NodeJS.ProcessEnv
  /** Ends whatever was started with it. */
  signal: AbortSignal
  onProgress: (text: string) => void
}

const STEP_LIMIT_MS = 10 * 60_000

export function start([program, ...args]: Command, { env, signal }: Context): Program {
  signal.throwIfAborted()
  const started = startProgram(program, args, { env })
  try {
    // Indexing must not slow the chats down.
    if (started.child.pid) setPriority(started.child.pid, constants.priority.PRIORITY_BELOW_NORMAL)
  } catch {
    // Its priority is lower than that already, or it has ended.
  }
  const kill = (): void => started.kill()
  started.child.stdout.resume() // The program would block once an unread pipe was full.
  signal.addEventListener('abort', kill)
  void started.ended.then(() => signal.removeEventListener('abort', kill))
  return started
}

/** Runs a program to its end. If it fails, this resolves with a sentence on how. */
export async function failureOf(command: Command, context: Context): Promise<string | undefined> {
  const program = start(command, context)
  let output = ''
  program.child.stdout.on('data', (bytes: Buffer) => (output = (output + bytes.toString()).slice(-1000)))
  const timer = setTimeout(() => program.kill(), STEP_LIMIT_MS)
  const how = await program.ended
  clearTimeout(timer)
  context.signal.throwIfAborted()
  // Python explains a missing venv module on stdout.
  return program.child.exitCode === 0 ? undefined : `${how} ${output}`.replaceAll(/\s+/g, ' ').trim()
}
