import { Fields, InkfirstError, parseInput } from '@inkfirst/core'
import type { UIMessage } from 'ai'
import { z } from 'zod'

export type Time = Date | string | number

/** A `UIMessage` as a database has it. A field that is `null` counts as missing. */
export interface StoredMessage extends Omit<UIMessage, 'id'> {
  id?: string | number | null
  createdAt?: Time | null
}

export type Message = UIMessage & Pick<StoredMessage, 'createdAt'>

// The SDK's own validation refuses some messages that the SDK makes. The host checks the other fields as it writes them.
const Outline = z.object({
  id: z.union([z.string(), z.number(), z.bigint()], 'must be a string or a number').nullish(),
  role: z.enum(['user', 'assistant']),
  parts: z.array(z.looseObject({ type: z.string() })),
})
const Words = z.object({ text: z.string() })
const File = z.object({ url: z.string(), mediaType: z.string().optional(), filename: z.string().optional() })
const Call = z.object({ toolCallId: z.string(), state: z.string() })

/** The fields that a part must have, by its message's role and its type. */
const PARTS: Record<'user' | 'assistant', [RegExp, z.ZodType][]> = {
  user: [
    [/^text$/, Words],
    [/^file$/, File],
    [/^data-/, Fields],
  ],
  assistant: [
    [/^(?:text|reasoning)$/, Words],
    [/^(?:reasoning-)?file$/, File],
    [/^(?:tool-.*|dynamic-tool)$/, Call],
    [/^(?:data-.*|source-(?:url|document)|step-start|custom|steering-message)$/, Fields],
  ],
}

/** In these fields of a part, `null` is a value. */
const VALUES = ['input', 'rawInput', 'output', 'data']

/** Checks stored messages, and gives them in the SDK's own form. */
export function parseMessages(stored: StoredMessage[]): Message[] {
  const ids = new Set<string>()
  parseInput(z.array(z.unknown()), stored, 'messages')
  return stored.map((message, index) => {
    const name = nameOf(message, index)
    const { id: given, role, parts } = parseInput(Outline, message, name)
    // Without a `generateMessageId`, the SDK leaves a reply's id empty.
    const id = String(given ?? '') || `imported-${index}`
    if (ids.has(id))
      throw new InkfirstError('invalid_input', `Invalid ${name}. id: Each message needs an id of its own`)
    ids.add(id)
    const checked = parts.map((part, place) => parsePart(part, role, `parts[${place}] of ${name}`))
    return { ...withoutNulls(message), id, parts: checked }
  })
}

/** How an error refers to a message. */
export function nameOf(message: StoredMessage | undefined, index: number): string {
  return `messages[${index}]${message?.id ? ` (id "${message.id}")` : ''}`
}

function parsePart(stored: { type: string }, role: keyof typeof PARTS, name: string): Message['parts'][number] {
  const schema = PARTS[role].find(([types]) => types.test(stored.type))?.[1]
  if (!schema)
    throw new InkfirstError('invalid_input', `Invalid ${name}. type: The ${role} can't have a "${stored.type}" part`)
  const part = withoutNulls(stored, VALUES)
  parseInput(schema, part, name)
  return part as Message['parts'][number]
}

export function withoutNulls<T extends object>(
  fields: T,
  kept: string[] = [],
): { [K in keyof T]: Exclude<T[K], null> } {
  return Object.fromEntries(
    Object.entries(fields).filter(([name, value]) => value !== null || kept.includes(name)),
  ) as never
}
