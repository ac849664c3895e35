import { createReadStream } from 'node:fs'
import { maybe, maybeFlag, maybeText } from '@inkfirst/adapter-kit'
import { type JsonLine, readJsonLines } from '@inkfirst/adapter-kit/files'
import { z } from 'zod'
import { Blocks, Message } from '../blocks.ts'
import { AttachmentFields, Rendered } from './attachments.ts'

const Origin = maybe(z.object({ kind: maybeText }))

/** The fields that the importer reads, of any kind of transcript line. It accepts every object. */
export const Line = z.object({
  type: maybeText,
  subtype: maybeText,
  uuid: maybeText,
  parentUuid: maybeText,
  timestamp: maybeText,
  cwd: maybeText,
  agentId: maybeText,
  isSidechain: maybeFlag,
  isMeta: maybeFlag,
  isCompactSummary: maybeFlag,
  isApiErrorMessage: maybeFlag,
  isAbortedMidStream: maybeFlag,
  origin: Origin,
  message: maybe(Message),
  toolUseResult: z.unknown().optional(),
  content: maybeText,
  attachment: maybe(
    AttachmentFields.extend({ commandMode: maybeText, isMeta: maybeFlag, origin: Origin, prompt: Blocks }),
  ),
  rendered: Rendered,
  compactMetadata: maybe(z.object({ preservedMessages: z.object({ uuids: z.array(z.string()) }).optional() })),
  customTitle: maybeText,
  aiTitle: maybeText,
  summary: maybeText,
  leafUuid: maybeText,
})
export type Line = z.infer<typeof Line>

export function readLines(path: string, start?: number): AsyncGenerator<JsonLine<object>[]> {
  // The copies of messages inside `progress` lines have neither field.
  const isRecord = (value: object): boolean => 'type' in value && ('parentUuid' in value || 'sessionId' in value)
  return readJsonLines(createReadStream(path, { start, highWaterMark: 256 * 1024 }), isRecord)
}
