import { type ChildProcess, type ChildProcessWithoutNullStreams, execFile, spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { statSync } from 'node:fs'
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { InkfirstError } from '@inkfirst/core'
import { waitAtMost } from '@inkfirst/core/internal'
import { readJsonLines } from '../files/json-lines.ts'
import { MARK, ProcessFamily } from './process-family.ts'
import { listProcesses } from './process-table.ts'
import { windowsCommand } from './windows-command.ts'

const GRACE_MS = 400
const KEPT_STDERR = 2000

/** A running agent program, from `startProgram`. */
export interface Program {
  /** The process itself, for a protocol other than JSON lines. */
  child: ChildProcessWithoutNullStreams
  /** Writes a message to its input, as one line of JSON. */
  write(message: unknown): void
  /** Reads its output as lines of JSON, until that ends. The next message is read once `receive` resolves. */
  read(receive: (message: object) => unknown): Promise<void>
  /** Records the processes that it has started so far. Call it before an interrupt, which may orphan them. */
  noteChildren(): Promise<unknown>
  /** SIGTERM, then SIGKILL for it and for all that it started. */
  kill(): void
  /**
   * Resolves once it and all that it started are gone, with words such as "exited with code 1." and its last error
   * output.
   */
  ended: Promise<string>
}

/** Each running program has an empty file here, named `<host pid>_<host start>_<mark>`, for `killOrphans`. */
const runsFolder = (): string => join(tmpdir(), `inkfirst-runs-${process.getuid?.() ?? 0}`)

/**
 * Starts an agent's program so that nothing it runs can outlive it. `env` is its whole environment, and by default this
 * process's.
 *
 * @example
 * const program = startProgram('my-agent', ['--json'], { cwd })
 * program.write({ type: 'message', text: 'Hello' })
 * await program.read((message) => emitAll(sink, translate(message)))
 * console.log(`My agent ${await program.ended}`)
 */
export function startProgram(
  command: string,
  args: string[],
  options: { cwd?: string; env?: NodeJS.ProcessEnv },
): Program {
  const mark = randomUUID()
  const env = { ...(options.env ?? process.env), [MARK]: mark }
  const windows = process.platform === 'win32'
  const [executable, ...first] = windows ? windowsCommand(command, env) : ([command] as const)
  // Detached, so that Ctrl-C reaches the host alone, which then ends the turn in order.
  const child = spawn(executable, [...first, ...args], { cwd: options.cwd, env, detached: !windows, windowsHide: true })
  const run = register(mark)

  let stderr = ''
  child.stderr.setEncoding('utf8').on('data', (text: string) => (stderr = (stderr + text).slice(-KEPT_STDERR)))
  child.stdin.on('error', () => {}) // A broken pipe is reported as the exit.
  const closed = new Promise((resolve) => child.once('close', resolve))
  const exit = new Promise<string>((resolve) => {
    child.on('error', (error) => resolve(`could not be started (${error.message}).`))
    child.once('exit', (code, signal) => resolve(signal ? `was ended by ${signal}.` : `exited with code ${code}.`))
  })

  const noteChildren = (): Promise<unknown> => run.then(({ family }) => family.find())
  const kill = async (): Promise<void> => {
    if (windows) return killTree(child)
    await waitAtMost(GRACE_MS / 2, noteChildren())
    child.kill('SIGTERM')
    await waitAtMost(GRACE_MS, exit)
    child.kill('SIGKILL')
  }
  const ended = exit.then(async (how) => {
    const { family, file } = await run
    await family.kill().catch(() => {})
    await Promise.all([rm(file, { force: true }).catch(() => {}), waitAtMost(GRACE_MS, closed)])
    // What is left of a secret that was cut in two could not be masked.
    const said = stderr.length < KEPT_STDERR ? stderr : stderr.replace(/^\S*/, '…')
    return `${how} ${said.trim()}`.trim()
  })
  return {
    child,
    write: (message) => void child.stdin.write(`${JSON.stringify(message, wellFormed)}\n`),
    async read(receive) {
      for await (const lines of readJsonLines(child.stdout, () => false))
        for (const message of lines.flatMap(({ records }) => records)) await receive(message)
    },
    noteChildren,
    kill: () => void kill(),
    ended,
  }
}

/** A strict JSON parser, such as Rust's, drops a line that has half a surrogate pair. */
const wellFormed = (_key: string, value: unknown): unknown => (typeof value === 'string' ? value.toWellFormed() : value)

/** Throws a clear error if a chat's folder is missing. Node would report that as a missing program. */
export function checkFolder(cwd: string): void {
  if (statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) return
  throw new InkfirstError(
    'agent_failed',
    `There is no folder to run in: ${cwd} does not exist. Create it, or move the chat to another.`,
  )
}

/** Windows has no signals. It soon gives a pid out again, so a program that has ended is left alone. */
function killTree(child: ChildProcess): void {
  if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) return
  const taskkill = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe')
  execFile(taskkill, ['/pid', String(child.pid), '/t', '/f'], { windowsHide: true }, () => child.kill())
}

async function register(mark: string): Promise<{ family: ProcessFamily; file: string }> {
  const started = (await listProcesses().catch(() => [])).find(({ pid }) => pid === process.pid)?.started ?? 0
  const file = join(runsFolder(), `${process.pid}_${started}_${mark}`)
  // A full temporary folder must not keep an agent from running.
  await mkdir(runsFolder(), { recursive: true, mode: 0o700 })
    .then(() => writeFile(file, ''))
    .catch(() => {})
  return { family: new ProcessFamily(mark, started), file }
}

/**
 * Ends the programs that crashed hosts left running, with their commands. It touches only processes that carry the mark
 * which `startProgram` put in their environment, and their descendants.
 *
 * @example
 * const agent: Agent = { label: 'My agent', start, recover: killOrphans }
 */
export async function killOrphans(): Promise<void> {
  for (const name of await readdir(runsFolder()).catch(() => [])) {
    const [, pid, started, mark] = /^(\d+)_(\d+)_([\da-f-]{36})$/.exec(name) ?? []
    if (!mark || mark === process.env[MARK]) continue
    if ((await listProcesses()).some((info) => info.pid === Number(pid) && info.started === Number(started))) continue
    await new ProcessFamily(mark, Number(started)).kill()
    await rm(join(runsFolder(), name), { force: true })
  }
}
