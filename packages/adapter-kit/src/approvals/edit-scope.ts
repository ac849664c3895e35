import { isAbsolute, relative, resolve } from 'node:path'
import { realPath } from './real-path.ts'

/** On Windows, `.git` also goes by a short name such as `GIT~1`. */
const HIDDEN = /(^|[\\/])\.|~\d/
/** Paths with `~` or `..`, which the program may resolve differently than we do. */
const ROUNDABOUT = /^~|(^|[\\/])\.\.([\\/]|$)/

/** What "Allow for the chat" covers. Hidden files, such as hooks and settings, can run code, so each is allowed by itself. */
export function editScope(paths: string[], cwd: string): string {
  const targetOf = (path: string): string => (ROUNDABOUT.test(path) ? path : realPath(resolve(cwd, path)))
  const isPlain = (path: string): boolean => {
    const inside = relative(realPath(resolve(cwd)), targetOf(path))
    return !isAbsolute(inside) && !HIDDEN.test(inside) && !ROUNDABOUT.test(path)
  }
  const files = paths.every(isPlain) ? `files in ${cwd}` : paths.map(targetOf).join(', ')
  return `creating, overwriting and editing ${files}`
}
