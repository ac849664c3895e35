import { maybeJson, maybeText } from '@inkfirst/adapter-kit'
import type { FileChange, FileOnDisk } from '@inkfirst/adapter-kit/approvals'
import { diffNote, hunksBetween } from '@inkfirst/adapter-kit/diff'
import type { Fields } from '@inkfirst/core'
import { z } from 'zod'

const Input = z.object({
  cell_id: maybeText,
  new_source: z.string().catch(''),
  cell_type: maybeText,
  edit_mode: maybeText,
})

const Cell = z.object({
  id: maybeText,
  cell_type: maybeText,
  source: z.union([z.string(), z.array(z.string()).transform((lines) => lines.join(''))]).catch(''),
  outputs: z.array(z.unknown()).catch([]),
})
const Notebook = z.object({ cells: z.array(Cell) })

/** A notebook's JSON is hard to read, so the diff is of the one cell's source, and the title says the rest. */
export function notebookChange(file: FileOnDisk, input: Fields): FileChange {
  const { cell_id: id, new_source: source, cell_type: type, edit_mode: mode } = Input.parse(input)
  const cells = Notebook.safeParse(maybeJson(file.text)).data?.cells
  const change = (action: string, before: string, after: string): FileChange => {
    const asLines = (cell: string): string => cell && `${cell}\n`
    const hunks =
      diffNote('Lines are counted from the start of the cell.') + hunksBetween(asLines(before), asLines(after))
    return { kind: 'edit', file, action, hunks }
  }
  if (cells && !id && mode === 'insert') return change(`Insert a ${type ?? 'code'} cell at the start of`, '', source)

  // Cells that have no id go by their place.
  const cell = cells?.find((other) => other.id === id) ?? cells?.find((_, index) => id === `cell-${index}`)
  if (!cells || !id || !cell) return { kind: 'edit', file }
  const name = `cell ${cells.indexOf(cell) + 1}`
  if (mode === 'insert') return change(`Insert a ${type ?? 'code'} cell after ${name} of`, '', source)
  const hasOutput = cell.outputs.length > 0
  if (mode === 'delete') return change(`Delete ${name}${hasOutput ? ' and its output' : ''} from`, cell.source, '')
  const retyped = type && type !== cell.cell_type ? ` with a ${type} cell` : ''
  return change(`Replace ${name}${retyped}${hasOutput ? ', and clear its output,' : ''} in`, cell.source, source)
}
