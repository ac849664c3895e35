import { execFileSync } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'

const PRINT = 'for (const file of process.argv.slice(1)) process.stdout.write(fs.readFileSync(file))'

/** All of a folder's `mirror*` files. Another process reads them, as closing a file here would drop SQLite's locks on it. */
export function bytesIn(folder: string): string {
  const files = readdirSync(folder).flatMap((name) => (name.startsWith('mirror') ? join(folder, name) : []))
  return execFileSync(process.execPath, ['-e', PRINT, ...files], { encoding: 'latin1', maxBuffer: Infinity })
}
