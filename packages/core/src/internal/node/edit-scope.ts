import { readlinkSync } from 'node:fs'
import { basename, dirname, isAbsolute, join, parse, relative, resolve } from 'node:path'

const MOST_LINKS = 8
/** On Windows, `.git` also goes by a short name such as `GIT~1`. */
const HIDDEN = /(^|[\\/])\.|~\d/
/** The program may resolve these in another way. */
const ROUNDABOUT = /^~|(^|[\\/])\.\.([\\/]|$)/

/** What "Allow for the chat" covers. Hidden files, such as hooks and settings, can run code, so each is allowed by itself. */
export function editScope(paths: string[], cwd: string): string {
  const targetOf = (path: string): string => realPath(resolve(cwd, path))
  const isPlain = (path: string): boolean => {
    const inside = relative(realPath(cwd), targetOf(path))
    return !isAbsolute(inside) && !HIDDEN.test(inside) && !ROUNDABOUT.test(path)
  }
  return paths.every(isPlain) ? `editing files in ${cwd}` : `editing ${paths.map(targetOf).join(', ')}`
}

/** Where a write would land, through every link, though the file and its last folders may not exist yet. */
function realPath(path: string, links = 0): string {
  if (dirname(path) === path) return path
  const here = join(realPath(dirname(path), links), basename(path))
  try {
    return links < MOST_LINKS ? realPath(resolve(dirname(here), readlinkSync(here)), links + 1) : parse(here).root
  } catch {
    return here
  }
}
