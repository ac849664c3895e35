import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { crc32 } from 'node:zlib'
import { scratch } from '@inkfirst/lab'
import { expect, onTestFinished } from 'vitest'
import { type Damage, type LogEvent, type LogReader, openLog, type OpenOptions } from '../src/index.ts'
import { FileReader } from '../src/reader.ts'

export type Found = { type: string; seq: number } & Record<string, unknown>

export const newPath = () => join(scratch(), 'a.jsonl')
export const readerOf = (path: string) => new FileReader(path)
export const damage = (seq: number, missing: number, bytes: number): Damage => ({ type: 'damage', seq, missing, bytes })
export const seqs = (found: { seq: number }[]) => found.map(({ seq }) => seq)
export const coded = (code: string) => expect.objectContaining({ name: 'StoreError', code })

/** A log that is closed when the test ends. All but `delta` is structural. */
export async function open(path: string, options: Partial<OpenOptions<LogEvent>> = {}) {
  const log = await openLog(path, { structural: ({ type }) => type !== 'delta', ...options })
  onTestFinished(() => log.close().catch(() => {}))
  return log
}

/** A line as the format defines it, made without the store. */
export function line(entry: object): string {
  const body = JSON.stringify(entry).slice(0, -1)
  return `${body},"crc":"${crc32(body).toString(16).padStart(8, '0')}"}\n`
}

export const HEADER = line({ type: 'header', seq: 1, format: 1, id: '0123456789abcdef' })
export const note = (seq: number, text = `note ${seq}`) => ({ type: 'note', seq, text })
export const range = (from: number, to: number) => Array.from({ length: to - from + 1 }, (_, i) => from + i)
export const notes = (from: number, to: number) =>
  range(from, to)
    .map((seq) => line(note(seq)))
    .join('')

export function fileWith(...parts: (string | Buffer)[]): string {
  const path = newPath()
  writeFileSync(path, Buffer.concat(parts.map((part) => Buffer.from(part))))
  return path
}

export async function forward(reader: LogReader, ...range: Parameters<LogReader['after']>) {
  const batches = []
  for await (const { entries } of reader.after(...range)) batches.push(entries)
  return batches.flat() as Found[]
}

/** Read newest first, and returned oldest first. */
export async function backward(reader: LogReader, seq?: number) {
  const batches = []
  for await (const entries of reader.before(seq)) batches.push(entries)
  return batches.flat().reverse() as Found[]
}

/** Every file in a folder, with its bytes. */
export function contentsOf(folder: string) {
  return Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'latin1')]))
}
