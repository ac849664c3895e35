// How Claude Code's Edit tool finds and replaces a text. Tests compare this with what the program writes.

export interface Replacement {
  old_string: string
  new_string: string
}

export interface Replaced extends Replacement {
  after: string
  count: number
}

/** Takes a text whose lines end in LF. Undefined if the old string is not in it. */
export function replace(before: string, wanted: Replacement, everywhere: boolean): Replaced | undefined {
  const actual = before.includes(wanted.old_string) ? wanted : inCurlyQuotes(before, wanted)
  if (!actual) return undefined
  const { old_string: old, new_string: fresh } = actual
  // Deleting the end of a line takes its line break too.
  const takesBreak = fresh === '' && !old.endsWith('\n') && before.includes(`${old}\n`)
  const target = takesBreak ? `${old}\n` : old
  if (!everywhere) return { ...actual, after: before.replace(target, () => fresh), count: 1 }
  const parts = before.split(target)
  return { ...actual, after: parts.join(fresh), count: parts.length - 1 }
}

/** A model writes straight quotes. They match a file's curly ones, and the new text then gets curly ones too. */
function inCurlyQuotes(before: string, wanted: Replacement): Replacement | undefined {
  const straight = (text: string): string => text.replace(/[“”]/g, '"').replace(/[‘’]/g, "'")
  const start = straight(before).indexOf(straight(wanted.old_string))
  if (start < 0) return undefined
  const old = before.slice(start, start + wanted.old_string.length)
  let fresh = wanted.new_string
  if (/[“”]/.test(old)) fresh = fresh.replace(/(?<=^|[\s([{—–])"/g, '“').replaceAll('"', '”')
  if (/[‘’]/.test(old)) fresh = fresh.replace(/(?<=^|[\s([{—–])'/g, '‘').replaceAll("'", '’')
  return { old_string: old, new_string: fresh }
}
