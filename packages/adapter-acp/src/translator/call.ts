import type { ToolCallContent, ToolCallStatus, ToolCallUpdate, ToolKind } from '@agentclientprotocol/sdk'
import { Fields } from '@inkfirst/core'

/** All that a program has said of a tool call so far. */
export interface Call {
  id: string
  name?: string
  title: string
  kind: ToolKind
  status: ToolCallStatus
  input: Fields
  output?: unknown
  content: ToolCallContent[]
  paths: string[]
}

export function newCall(id: string): Call {
  return { id, title: '', kind: 'other', status: 'pending', input: {}, content: [], paths: [] }
}

/** Each field that an update has replaces the call's. */
export function updatedCall(call: Call, update: ToolCallUpdate): Call {
  const { rawInput } = update
  const input =
    rawInput === undefined || rawInput === null ? {} : (Fields.safeParse(rawInput).data ?? { input: rawInput })
  return {
    id: call.id,
    name: call.name ?? update.name ?? undefined,
    title: update.title || call.title,
    kind: update.kind ?? call.kind,
    status: update.status ?? call.status,
    input: isEmpty(input) ? call.input : input,
    output: update.rawOutput ?? call.output,
    content: update.content ?? call.content,
    paths: update.locations?.length ? update.locations.map(({ path }) => path) : call.paths,
  }
}

export function isEmpty(input: Fields): boolean {
  return Object.keys(input).length === 0
}

export function isOver({ status }: Call): boolean {
  return status === 'completed' || status === 'failed'
}

/** Most programs don't name their tools, and say only what kind each is. */
export function nameOf({ name, kind }: Call): string {
  return name ?? (kind === 'other' ? 'tool' : kind)
}

/** A call with no input gets its title and paths as one, so that a later model can tell what it did. */
export function inputOf({ input, title, paths }: Call): Fields {
  return isEmpty(input) ? { ...(title && { title }), ...(paths.length > 0 && { paths }) } : input
}
