import { readlinkSync } from 'node:fs'
import { isAbsolute, join, parse, relative, resolve, sep } from 'node:path'

/** No system follows more. */
const MOST_LINKS = 64
/** On Windows, `.git` also goes by a short name such as `GIT~1`. */
const HIDDEN = /(^|[\\/])\.|~\d/
/** The program may resolve these in another way. */
const ROUNDABOUT = /^~|(^|[\\/])\.\.([\\/]|$)/

/** What "Allow for the chat" covers. Hidden files, such as hooks and settings, can run code, so each is allowed by itself. */
export function editScope(paths: string[], cwd: string): string {
  const targetOf = (path: string): string => (ROUNDABOUT.test(path) ? path : realPath(resolve(cwd, path)))
  const isPlain = (path: string): boolean => {
    const inside = relative(realPath(resolve(cwd)), targetOf(path))
    return !isAbsolute(inside) && !HIDDEN.test(inside) && !ROUNDABOUT.test(path)
  }
  return paths.every(isPlain) ? `editing files in ${cwd}` : `editing ${paths.map(targetOf).join(', ')}`
}

/** Where a write would land, through every link, though the file and its last folders may not exist yet. */
function realPath(path: string): string {
  const ahead = namesIn(path)
  let here = parse(path).root
  // One name at a time, since a `..` in a link's target applies after the links before it.
  for (let links = 0; ahead.length > 0;) {
    const next = join(here, ahead.shift()!)
    const target = linkAt(next)
    if (target === undefined) here = next
    else if (++links > MOST_LINKS) return parse(path).root
    else {
      here = parse(target).root || here
      ahead.unshift(...namesIn(target))
    }
  }
  return here
}

function namesIn(path: string): string[] {
  return path.slice(parse(path).root.length).replaceAll('/', sep).split(sep)
}

function linkAt(path: string): string | undefined {
  try {
    return readlinkSync(path)
  } catch {
    return undefined
  }
}
