import type { CheckOptions } from '../dialect.ts'
import { estimateTokens } from '../size.ts'

export const DOCS = 'platform.claude.com/docs/en'

export interface Block {
  type: string
  text?: string
  thinking?: string
  signature?: string
  data?: string
  id?: string
  name?: string
  input?: unknown
  tool_use_id?: string
  tool_name?: string
  is_error?: boolean
  encrypted_content?: string
  content?: string | Block[]
  source?: { type: string; media_type?: string; data?: string }
  cache_control?: object
}

export interface Message {
  role: 'user' | 'assistant' | 'system'
  content: string | Block[]
  output_config?: object
}

export interface Body {
  model: string
  stream?: boolean
  system?: string | Block[]
  tools?: { name?: string; defer_loading?: boolean; cache_control?: object }[]
  messages: Message[]
  thinking?: { block_binding?: { prefix_mismatch_behavior?: string } }
  context_management?: { edits?: { type: string }[] }
}

/** A block, and the path by which an error names it. */
export interface Placed {
  block: Block
  path: string
  role: Message['role']
}

export interface Turn {
  role: Message['role']
  path: string
  blocks: Placed[]
}

export function blocksOf(content: Block['content']): Block[] {
  if (typeof content === 'string') return content ? [{ type: 'text', text: content }] : []
  return Array.isArray(content) ? content : []
}

/** The API joins neighbouring messages of one role into a turn. */
export function turnsOf({ messages }: Body): Turn[] {
  const turns: Turn[] = []
  for (const [index, { role, content }] of messages.entries()) {
    const path = `messages.${index}`
    if (turns.at(-1)?.role !== role) turns.push({ role, path, blocks: [] })
    turns.at(-1)!.blocks.push(...blocksOf(content).map((block, at) => ({ block, role, path: `${path}.content.${at}` })))
  }
  return turns
}

export const topBlocks = (body: Body): Placed[] => turnsOf(body).flatMap(({ blocks }) => blocks)

/** Every block of one type, also those inside a result. */
export function blocksOfType(body: Body, type: string): Placed[] {
  const withInner = (outer: Placed): Placed[] => {
    const inner = outer.block.type.endsWith('tool_result') ? blocksOf(outer.block.content) : []
    return [
      outer,
      ...inner.map((block, at) => ({ ...outer, block, path: `${outer.path}.${outer.block.type}.content.${at}` })),
    ]
  }
  return topBlocks(body)
    .flatMap(withInner)
    .filter(({ block }) => block.type === type)
}

/** The API ignores all that comes before the last compaction block. */
export function sinceCompaction(body: Body): Placed[] {
  const blocks = topBlocks(body)
  return blocks.slice(
    Math.max(
      0,
      blocks.findLastIndex(({ block }) => block.type === 'compaction'),
    ),
  )
}

export function tokensOf(body: Body): number {
  const loadedTools = body.tools?.filter((tool) => !tool.defer_loading)
  return estimateTokens(
    body.system,
    loadedTools,
    sinceCompaction(body).map(({ block }) => block),
  )
}

/** A model's generation as a number: `claude-opus-4-8` is 4.8. A name that has none counts as the newest. */
export function generationOf(model: string): number {
  const [, major, minor = 0] = /claude-(?:[a-z]+-)?(\d)(?:-(\d)(?!\d))?/.exec(model) ?? []
  return major ? Number(`${major}.${minor}`) : Infinity
}

/** See build-with-claude/context-windows. */
export const realWindow = ({ model }: Body): number => (generationOf(model) >= 4.6 ? 1_000_000 : 200_000)

export const hasBeta = ({ headers }: CheckOptions, name: string): boolean =>
  !headers || String(headers['anthropic-beta']).includes(name)
