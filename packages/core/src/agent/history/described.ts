import { fitForModel, inspect, type Inspection } from '../../schema/attachment.ts'
import type { Attachment, Content } from '../../schema/content.ts'

/** An attachment with all that fitting needs to know of it, so that its bytes can stay in the journal. */
export interface Described extends Attachment, Omit<Inspection, 'fault'> {
  /** The length of its base64. */
  length: number
  /** If `source.data` is empty: the `seq` of its line, and its place among that line's blocks. */
  at?: [seq: number, index: number]
}

/** Describes each attachment, or puts a note in its place if no model would take it. Given a `seq`, it drops the bytes. */
export function described(content: Content, seq?: number): Content {
  return content.map((block, index): Content[number] | Described => {
    if (block.type === 'text') return block
    const { fault, ...measures } = inspect(block)
    const mended = fitForModel(block, { fault })
    if (mended.type === 'text') return mended
    const facts = { ...mended, ...measures, length: block.source.data.length }
    return seq === undefined ? facts : { ...facts, source: { ...mended.source, data: '' }, at: [seq, index] }
  })
}

/** The attachment without its description. */
export function undescribed({ type, source }: Attachment, data = source.data): Attachment {
  return { type, source: { ...source, data } }
}
