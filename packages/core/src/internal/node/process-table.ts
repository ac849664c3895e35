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

const ps = async (...args: string[]): Promise<string> =>
  (await promisify(execFile)('ps', args, { env: { ...process.env, LC_ALL: 'C' }, maxBuffer: 2 ** 26 })).stdout

/** Every living process. Windows has no such table without PowerShell, so there it is empty. */
export async function listProcesses(): Promise<ProcessInfo[]> {
  if (process.platform === 'win32') return []
  if (process.platform === 'linux') return readdirSync('/proc').flatMap((name) => (Number(name) ? fromProc(name) : []))
  const rows = (await ps('-axo', 'pid=,ppid=,pgid=,state=,lstart=')).trim().split('\n')
  return rows.flatMap((row) => {
    const [pid, parent, leader, state, ...date] = row.trim().split(/\s+/)
    const info = { pid: Number(pid), parent: Number(parent), leader: Number(leader) }
    return state?.startsWith('Z') ? [] : { ...info, started: Date.parse(date.join(' ')) }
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

/** Whether a process was started with this `NAME=value` in its environment. */
export async function hasVariable(pid: number, variable: string): Promise<boolean> {
  const environment =
    process.platform === 'linux' ? readFile(`/proc/${pid}/environ`, 'latin1') : ps('-Eww', '-o', 'command=', `-p${pid}`)
  return (await environment.catch(() => '')).includes(variable)
}
