import { execFile } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { promisify } from 'node:util'

export interface ProcessInfo {
  pid: number
  parent: number
  /** The leader of its session on Linux, and of its process group elsewhere. */
  leader: number
  /** Rises with time. With the pid it names one process, even once that pid is reused. */
  started: number
}

/** Runs `ps` and returns its rows. Times are in UTC, since local time can run backwards and differs between hosts. */
async function ps(...args: string[]): Promise<string[]> {
  const env = { ...process.env, LC_ALL: 'C', TZ: 'UTC' }
  return (await promisify(execFile)('ps', args, { env, maxBuffer: 2 ** 26 })).stdout.trim().split('\n')
}

/** Every living process. Windows has no such table without PowerShell, so there it is empty. */
export async function listProcesses(): Promise<ProcessInfo[]> {
  if (process.platform === 'win32') return []
  if (process.platform === 'linux') return readdirSync('/proc').flatMap((name) => (Number(name) ? fromProc(name) : []))
  return (await ps('-axo', 'pid=,ppid=,pgid=,state=,lstart=')).flatMap((row) => {
    const [pid, parent, leader, state, ...date] = row.trim().split(/\s+/)
    const info = { pid: Number(pid), parent: Number(parent), leader: Number(leader) }
    return state?.startsWith('Z') ? [] : { ...info, started: Date.parse(`${date.join(' ')} UTC`) }
  })
}

function fromProc(pid: string): ProcessInfo[] {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'latin1')
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ')
    if (fields[0] === 'Z') return []
    return [{ pid: Number(pid), parent: Number(fields[1]), leader: Number(fields[3]), started: Number(fields[19]) }]
  } catch {
    return [] // It ended meanwhile.
  }
}

/** Those of the processes that were started with this `NAME=value` in their environment. */
export async function withVariable(pids: number[], variable: string): Promise<Set<number>> {
  const rows = await environmentsOf(pids)
  return new Set(rows.filter((row) => row.includes(variable)).map((row) => parseInt(row)))
}

/**
 * One row for each process: its pid, then its environment. A single `ps` reads them all, because Stop has only three
 * seconds.
 */
async function environmentsOf(pids: number[]): Promise<string[]> {
  if (pids.length === 0) return []
  if (process.platform !== 'linux') return ps('-Eww', '-o', 'pid=,command=', '-p', pids.join()).catch(() => [])
  const rows: string[] = []
  for (const pid of pids) rows.push(`${pid} ${await readFile(`/proc/${pid}/environ`, 'latin1').catch(() => '')}`)
  return rows
}
