import { REPORTED, type Rule } from '../dialect.ts'
import { blocksOf, blocksOfType, type Body, generationOf, type Message, topBlocks, turnsOf } from './request.ts'

/** A system message that only changes a setting. It may stand anywhere. */
const isDirective = ({ role, content, output_config }: Message): boolean =>
  role === 'system' && content.length === 0 && output_config !== undefined

/** The roles of messages, their order and their text. The first message may be the assistant's, and roles need not alternate. */
export const messageRules: Rule<Body>[] = [
  {
    name: 'no-messages',
    source: REPORTED,
    *faults({ messages }) {
      if (!messages?.length) yield 'messages: at least one message is required'
    },
  },
  {
    name: 'lone-surrogate',
    source: REPORTED,
    *faults(body) {
      // JSON.stringify escapes only those surrogates that have no partner.
      const lone = /\\ud([89a-f])/.exec(JSON.stringify(body).replaceAll('\\\\', '__'))
      if (!lone) return
      const missing = /[89ab]/.test(lone[1]!) ? 'low' : 'high'
      yield `The request body is not valid JSON: no ${missing} surrogate in string: line 1 column ${lone.index + 1} (char ${lone.index})`
    },
  },
  {
    name: 'role',
    source: REPORTED,
    *faults({ messages }) {
      for (const { role } of messages)
        if (!['user', 'assistant', 'system'].includes(role))
          yield `messages: Unexpected role "${role}". Allowed roles are "user" or "assistant"`
    },
  },
  {
    name: 'system-message',
    source: REPORTED,
    *faults(body) {
      // Beside a directive, the API's placement rules are not known.
      if (body.messages.some(isDirective)) return
      const turns = turnsOf(body)
      for (const [index, { role, path }] of turns.entries()) {
        if (role !== 'system') continue
        const before = turns[index - 1]
        if (!before) yield `${path}: use the top-level 'system' parameter for the initial system prompt`
        else if (generationOf(body.model) < 4.8) yield "role 'system' is not supported on this model"
        else if (before.role !== 'user' && !before.blocks.at(-1)?.block.type.endsWith('_tool_result'))
          yield `${path}: role 'system' must follow a 'user' message or an 'assistant' message ending in a server tool result`
        else if (turns[index + 1]?.role === 'user')
          yield `${path}: role 'system' must precede an 'assistant' message or end the array`
      }
    },
  },
  {
    name: 'empty-content',
    source: REPORTED,
    *faults({ messages }) {
      for (const [index, { role, content }] of messages.entries()) {
        if (blocksOf(content).length > 0) continue
        if (role === 'user') yield `messages.${index}: user messages must have non-empty content`
        if (role === 'assistant' && index < messages.length - 1)
          yield `messages.${index}: all messages must have non-empty content except for the optional final assistant message`
      }
    },
  },
  {
    name: 'blank-text',
    source: REPORTED,
    *faults(body) {
      if (blocksOf(body.system).some(({ text }) => !text)) yield 'system: text content blocks must be non-empty'
      if (blocksOfType(body, 'text').some(({ block }) => !block.text))
        yield 'messages: text content blocks must be non-empty'
      for (const { role, blocks } of turnsOf(body)) {
        const blank = blocks.filter(({ block }) => block.text?.trim() === '')
        // A model writes white space between its other blocks, and must get it back.
        if (blank.length > 0 && (role === 'user' || blank.length === blocks.length))
          yield 'messages: text content blocks must contain non-whitespace text'
      }
    },
  },
  {
    name: 'prefill',
    source: REPORTED,
    *faults(body) {
      const { role, blocks } = turnsOf(body).at(-1)!
      const text = blocks.at(-1)?.block.text
      // A turn that paused at a server tool or a compaction is sent back to go on, and is no prefill.
      if (role !== 'assistant' || text === undefined) return
      if (generationOf(body.model) >= 4.6)
        yield 'This model does not support assistant message prefill. The conversation must end with a user message.'
      if (/\s$/.test(text)) yield 'messages: final assistant content cannot end with trailing whitespace'
    },
  },
  {
    name: 'cache-markers',
    source: REPORTED,
    *faults(body) {
      const parts = [...(body.tools ?? []), ...blocksOf(body.system), ...topBlocks(body).map(({ block }) => block)]
      const count = parts.filter((part) => part.cache_control).length
      if (count > 4) yield `A maximum of 4 blocks with cache_control may be provided. Found ${count}.`
    },
  },
  {
    name: 'compaction',
    source: REPORTED,
    *faults(body) {
      const isOn = body.context_management?.edits?.some(({ type }) => type.startsWith('compact_'))
      for (const { block, path } of blocksOfType(body, 'compaction')) {
        if (block.content === '') yield `${path}.compaction.content: content cannot be empty`
        // A signed block comes from compaction on demand, which needs no strategy.
        if (!isOn && !block.signature)
          yield `${path}: \`compaction\` blocks require a \`compact_20260112\` strategy in \`context_management.edits\`.`
      }
    },
  },
]
