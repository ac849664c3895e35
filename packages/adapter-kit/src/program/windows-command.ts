import { existsSync, readFileSync } from 'node:fs'
import { basename, delimiter, dirname, isAbsolute, join } from 'node:path'

type Command = [file: string, ...args: string[]]

/** A shim of npm's or pnpm's ends by passing its arguments to a file that it names from its own folder. */
const SHIM_TARGET = /"%~?dp0%?\\([^"]+)"\s+%\*/

/**
 * What to spawn for a command on Windows. Left to itself, Node looks in the child's folder first, which anyone's
 * repository may be, and refuses the `.cmd` shims that npm installs.
 */
export function windowsCommand(command: string, env: NodeJS.ProcessEnv): Command {
  const path = Object.entries(env).find(([name]) => name.toUpperCase() === 'PATH')?.[1] ?? process.env.PATH ?? ''
  const listed = path.replaceAll('"', '').split(delimiter)
  const folders = [...listed.filter((folder) => isAbsolute(folder)), dirname(process.execPath)]
  const places = basename(command) === command ? folders.map((folder) => join(folder, command)) : [command]
  const endings = /\.(exe|cmd)$/i.test(command) ? [''] : ['.exe', '.cmd']

  for (const file of places.flatMap((place) => endings.map((ending) => place + ending))) {
    const target = existsSync(file) && withoutShim(file)
    if (!target) continue
    if (/\.exe$/i.test(target)) return [target]
    // `process.execPath` is not used, because it may be Electron.
    const nodes = [dirname(file), ...folders].map((folder) => join(folder, 'node.exe'))
    return [nodes.find((node) => existsSync(node)) ?? nodes[0]!, target]
  }
  // A path fails as a missing program does, where a bare name would be looked for in the child's folder.
  return [places[0]!]
}

/** The file that an npm shim runs, or the file itself if it is no shim. Any other batch file gives `undefined`. */
function withoutShim(file: string): string | undefined {
  if (!/\.cmd$/i.test(file)) return file
  const target = SHIM_TARGET.exec(readFileSync(file, 'utf8'))?.[1]
  return target && withoutShim(join(dirname(file), ...target.split('\\')))
}
