import { createHash } from 'node:crypto'
import { REPORTED, type Rule } from '../dialect.ts'
import { seal, unseal } from '../seal.ts'
import { type Block, blocksOf, type Body, DOCS, generationOf, hasBeta, sinceCompaction, turnsOf } from './request.ts'

const BINDING_BETA = 'thinking-binding-controls-2026-08-01'

/** Digests of all that came before a thinking block. */
interface Binding {
  model: string
  system: string
  tools: string
  messages: string
  previousThinking?: string
}

interface Signed {
  text: string
  binding?: Binding
}

/** JSON in which the order of keys, cache markers and null fields make no difference. */
function canonical(value: unknown): string {
  return JSON.stringify(value, (key, field: unknown) => {
    if (key === 'cache_control' || field === null) return undefined
    if (typeof field !== 'object' || Array.isArray(field)) return field
    return Object.fromEntries(Object.entries(field).sort(([a], [b]) => (a < b ? -1 : 1)))
  })
}

const digest = (value: unknown): string => createHash('sha256').update(canonical(value)).digest('base64').slice(0, 12)

/** One form for the ways of writing a block that a model reads alike. */
function normalized(block: Block): object {
  if (block.type === 'text') return { text: block.text?.trim() }
  if (block.type === 'tool_use') return { id: block.id, name: block.name, input: block.input }
  if (block.type !== 'tool_result') return block
  return { id: block.tool_use_id, isError: block.is_error === true, content: blocksOf(block.content).map(normalized) }
}

const isThinking = ({ type }: Block): boolean => type === 'thinking' || type === 'redacted_thinking'
const sealOf = (block: Block): string | undefined => block.signature ?? block.data
const open = (block: Block): Signed | undefined => unseal<Signed>(block.type, sealOf(block))

/** Fable and Mythos bind thinking from 5.1 on, and the other models from 5.5 on. */
const bindsThinking = (model: string): boolean => generationOf(model) >= (/fable|mythos/.test(model) ? 5.1 : 5.5)

/** Follows a conversation block by block, and gives the binding of a thinking block that would come next. */
export class Prefix {
  binding: Binding

  constructor({ model, system, tools = [] }: Body) {
    // Claude Code's first system block is a header for billing, which changes between requests.
    const prompt = blocksOf(system).filter(({ text }) => !text?.startsWith('x-anthropic-billing-header'))
    const loadedTools = tools.filter((tool) => !tool.defer_loading).map(canonical)
    this.binding = { model, system: digest(prompt.map(normalized)), tools: digest(loadedTools.sort()), messages: '' }
  }

  add(role: string, block: Block): void {
    if (block.type === 'compaction') this.binding = { ...this.binding, messages: '', previousThinking: undefined }
    if (isThinking(block)) this.binding.previousThinking = digest(sealOf(block) ?? '')
    else if (block.type !== 'text' || block.text?.trim())
      this.binding.messages = digest([this.binding.messages, role, normalized(block)])
  }

  sign(type: 'thinking' | 'redacted_thinking', text: string): string {
    return seal(type, { text: digest(text), binding: bindsThinking(this.binding.model) ? this.binding : undefined })
  }
}

/** A thinking block for a fixture, signed as by an older model, which binds it to nothing. */
export function signedThinking(thinking: string): { type: 'thinking'; thinking: string; signature: string } {
  return { type: 'thinking', thinking, signature: seal('thinking', { text: digest(thinking) }) }
}

function difference(then: Binding, now: Binding): string | undefined {
  if (then.system !== now.system) return 'The `system` prompt differs from the one this block was created with.'
  if (then.tools !== now.tools) return 'The `tools` list differs from the one this block was created with.'
  if (then.messages !== now.messages) return 'An earlier message differs from the one this block was created with.'
  // The oldest thinking blocks may be left out, but none from the middle.
  if (now.previousThinking && now.previousThinking !== then.previousThinking)
    return 'The `thinking` block that preceded this one when it was created is missing from this request.'
  return undefined
}

export const thinkingRules: Rule<Body>[] = [
  {
    name: 'thinking-signature',
    source: 'github.com/anthropics/anthropic-sdk-python/issues/1598',
    *faults(body) {
      for (const { block, path } of sinceCompaction(body)) {
        if (block.type === 'redacted_thinking' && !open(block))
          yield `${path}: Invalid \`data\` in \`redacted_thinking\` block`
        if (block.type !== 'thinking') continue
        if (block.signature === undefined) yield `${path}.thinking.signature: Field required`
        if (open(block)?.text !== digest(block.thinking ?? ''))
          yield `${path}: Invalid \`signature\` in \`thinking\` block`
      }
    },
  },
  {
    name: 'thinking-last',
    source: REPORTED,
    *faults(body) {
      for (const { blocks, path } of turnsOf(body))
        if (blocks.at(-1)?.block.type === 'thinking')
          yield `${path}: The final block in an assistant message cannot be \`thinking\`.`
    },
  },
  {
    name: 'thinking-binding',
    source: `${DOCS}/build-with-claude/preserved-thinking`,
    *faults(body, options) {
      const hasControls = hasBeta(options, BINDING_BETA)
      if (hasControls && body.thinking?.block_binding?.prefix_mismatch_behavior === 'drop_block') return
      const hint = hasControls
        ? ''
        : ` That setting requires the \`${BINDING_BETA}\` value in the \`anthropic-beta\` header.`
      const prefix = new Prefix(body)
      for (const { block, path, role } of sinceCompaction(body)) {
        const binding = isThinking(block) ? open(block)?.binding : undefined
        // The API drops a block that the model cannot read, with no error. Here that is any other model's block.
        const changed = binding?.model === body.model && difference(binding, prefix.binding)
        if (changed)
          yield `${path}: Invalid \`signature\` in \`thinking\` block. The block is bound to a different conversation. Remove the block, or set \`thinking.block_binding.prefix_mismatch_behavior\` to "drop_block".${hint} ${changed}`
        prefix.add(role, block)
      }
    },
  },
]
