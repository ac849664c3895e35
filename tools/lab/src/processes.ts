import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'

/** A process that has ended but was not yet waited for counts as gone. */
export function isAlive(pid: number): boolean {
  try {
    return !execFileSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).startsWith('Z')
  } catch {
    return false
  }
}

/** A shell command that never ends, and whose grandchild ignores SIGTERM in a session of its own. */
export function stubbornCommand(folder: string): { command: string; pids: () => Promise<number[]> } {
  const file = join(folder, 'pids')
  const grandchild = `process.on("SIGTERM", () => {}); fs.writeFileSync("${file}", process.argv[1] + " " + process.pid); setTimeout(() => {}, 120000)`
  const child = `child_process.spawn(process.execPath, ["-e", process.argv[1], process.argv[2]], { detached: true, stdio: "ignore" }).unref()`
  return {
    command: `'${process.execPath}' -e '${child}' '${grandchild}' "$PPID $$"; sleep 120`,
    /** The agent's program, its shell and the grandchild, once they all run. */
    async pids() {
      await expect.poll(() => existsSync(file) && readFileSync(file, 'utf8')).toMatch(/^\d+ \d+ \d+$/)
      return readFileSync(file, 'utf8').split(' ').map(Number)
    },
  }
}
