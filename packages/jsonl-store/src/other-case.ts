import fs from 'node:fs'
import { basename } from 'node:path'

/**
 * Whether this path leads to a file whose name has another letter case, as it can on macOS and Windows. That file is the
 * log of another id.
 */
export function leadsToOtherCase(path: string): boolean {
  try {
    const [asked, found] = [path, fs.realpathSync.native(path)].map((each) => basename(each).normalize())
    return asked !== found && asked!.toLowerCase() === found!.toLowerCase()
  } catch {
    return false // Whoever opens the path reports why it can't be.
  }
}
