const NEWLINE = 0x0a
/** A longer line could not be journalled. */
const MAX_LINE_BYTES = 60 * 1024 * 1024

export interface JsonLine<T> {
  /** Usually one. None if the line is blank or unreadable, and several if a crash glued them together. */
  records: T[]
  /** Counting from 1. */
  number: number
  start: number
  /** The offset just past it. A last line that may still be being written ends where it starts. */
  end: number
  /** Whether part of it could not be read. */
  damaged: boolean
}

/**
 * Reads a provider's JSONL, a chunk's lines at a time. A byte order mark, CRLF and blank lines make no difference.
 * `isRecord` tells a whole record that is glued to a fragment from an object that was nested inside that fragment.
 */
export async function* readJsonLines<T extends object>(
  chunks: AsyncIterable<Buffer>,
  isRecord: (value: object) => boolean,
): AsyncGenerator<JsonLine<T>[]> {
  let [number, offset, length] = [0, 0, 0]
  let parts: Buffer[] = []

  const keep = (part: Buffer): void => {
    length += part.length
    if (length <= MAX_LINE_BYTES) parts.push(part)
    else parts = []
  }
  const finish = (): JsonLine<T> => {
    const text = (parts.length === 1 ? parts[0]! : Buffer.concat(parts)).toString().trim()
    const { records, damaged } = length > MAX_LINE_BYTES ? { records: [], damaged: true } : parseLine(text, isRecord)
    const start = offset
    offset += length
    ;[parts, length] = [[], 0]
    return { records: records as T[], number: ++number, start, end: offset, damaged }
  }

  for await (const chunk of chunks) {
    const lines: JsonLine<T>[] = []
    let start = 0
    for (let end; (end = chunk.indexOf(NEWLINE, start) + 1) > 0; start = end) {
      keep(chunk.subarray(start, end))
      lines.push(finish())
    }
    if (start < chunk.length) keep(chunk.subarray(start))
    yield lines
  }
  if (length === 0) return
  const last = finish()
  yield [last.records.length ? last : { ...last, end: last.start }]
}

function parseLine(text: string, isRecord: (value: object) => boolean): { records: object[]; damaged: boolean } {
  if (text === '') return { records: [], damaged: false }
  const whole = parseObject(text)
  if (whole) return { records: [whole], damaged: false }
  return { records: text.split(/\0+/).flatMap((part) => salvage(part.trim(), isRecord)), damaged: true }
}

/** The whole records at the end of a damaged text. */
function salvage(text: string, isRecord: (value: object) => boolean): object[] {
  const records: object[] = []
  for (let end = text.length; end > 0;) {
    const start = objectStart(text, end)
    const record = start < 0 ? undefined : parseObject(text.slice(start, end))
    if (!record || (start > 0 && !isRecord(record))) break
    records.push(record)
    end = start
  }
  return records.reverse()
}

/** Where the object that closes at `end` opens, or -1. */
function objectStart(text: string, end: number): number {
  if (text[end - 1] !== '}') return -1
  let [depth, inString] = [0, false]
  for (let i = end - 1; i >= 0; i--) {
    if (text[i] === '"') {
      let slashes = 0
      while (text[i - slashes - 1] === '\\') slashes++
      if (slashes % 2 === 0) inString = !inString
    } else if (!inString && text[i] === '}') depth++
    else if (!inString && text[i] === '{' && --depth === 0) return i
  }
  return -1
}

function parseObject(text: string): object | undefined {
  try {
    const value: unknown = JSON.parse(text)
    return typeof value === 'object' && value !== null && !Array.isArray(value) ? value : undefined
  } catch {
    return undefined
  }
}
