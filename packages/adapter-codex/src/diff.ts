export interface FileChange {
  path: string
  kind: string
  movedTo?: string
  /** Hunks for an update, and the file's whole text for an `add` or a `delete`. */
  body: string
}

export function unifiedDiff(changes: FileChange[]): string {
  return changes.map(fileDiff).join('')
}

function fileDiff({ path, kind, movedTo = path, body }: FileChange): string {
  if (kind === 'add') return `--- /dev/null\n+++ ${path}\n${wholeFile('+', body)}`
  if (kind === 'delete') return `--- ${path}\n+++ /dev/null\n${wholeFile('-', body)}`
  return `--- ${path}\n+++ ${movedTo}\n${body.replace(/\n\nMoved to: .*$/, '')}`
}

function wholeFile(sign: '+' | '-', text: string): string {
  const lines = text.match(/[^\n]*\n|[^\n]+/g) ?? []
  if (lines.length === 0) return ''
  const range = sign === '+' ? `-0,0 +1,${lines.length}` : `-1,${lines.length} +0,0`
  return `@@ ${range} @@\n${lines.map((line) => sign + line).join('')}${text.endsWith('\n') ? '' : '\n'}`
}
