/** A file's name as it is safe to show. A line break in it would let it pass for further lines, so such a name is quoted. */
export function quotedName(name: string): string {
  return /\p{Cc}/u.test(name) ? JSON.stringify(name) : name
}
