import { readlinkSync } from 'node:fs'
import { join, parse, sep } from 'node:path'

/** No operating system follows more links in one path. */
const MOST_LINKS = 64

/** Where a write would land, through every link, though the file and its last folders may not exist yet. */
export function realPath(path: string): string {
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
