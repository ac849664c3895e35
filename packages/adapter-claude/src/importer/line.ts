import { createReadStream } from 'node:fs'
import { type JsonLine, readJsonLines } from '@inkfirst/core/internal/node'
import { z } from 'zod'
import { Blocks, Message } from '../blocks.ts'
import { flag, text } from '../lenient.ts'
import { AttachmentFields, Rendered } from './attachments.ts'

const Origin = z.object({ kind: text }).optional().catch(undefined)

/** The fields that the importer reads, of any kind of transcript line. It accepts every object. */
export const Line = z.object({
  type: text,
  subtype: text,
  uuid: text,
  parentUuid: text,
  timestamp: text,
  cwd: text,
  agentId: text,
  isSidechain: flag,
  isMeta: flag,
  isCompactSummary: flag,
  isApiErrorMessage: flag,
  isAbortedMidStream: flag,
  origin: Origin,
  message: Message.optional().catch(undefined),
  toolUseResult: z.unknown().optional(),
  content: text,
  attachment: AttachmentFields.extend({ commandMode: text, isMeta: flag, origin: Origin, prompt: Blocks })
    .optional()
    .catch(undefined),
  rendered: Rendered,
  compactMetadata: z
    .object({ preservedMessages: z.object({ uuids: z.array(z.string()) }).optional() })
    .optional()
    .catch(undefined),
  customTitle: text,
  aiTitle: text,
  summary: text,
  leafUuid: text,
})
export type Line = z.infer<typeof Line>

export function readLines(path: string, start?: number): AsyncGenerator<JsonLine<object>[]> {
  // The copies of messages inside `progress` lines have neither field.
  const isRecord = (value: object): boolean => 'type' in value && ('parentUuid' in value || 'sessionId' in value)
  return readJsonLines(createReadStream(path, { start, highWaterMark: 256 * 1024 }), isRecord)
}
