import { REPORTED, type Rule } from '../dialect.ts'
import { unseal } from '../seal.ts'
import { blocksOf, blocksOfType, type Body, DOCS, topBlocks, type Turn, turnsOf } from './request.ts'

const CALL_ID = /^[a-zA-Z0-9_-]+$/
const SERVER_CALL_ID = /^srvtoolu_[a-zA-Z0-9_]+$/
const TOOL_NAME = /^[a-zA-Z0-9_-]{1,128}$/

const mismatch = (path: string, pattern: RegExp): string => `${path}: String should match pattern '${pattern.source}'`

const callIds = (turn?: Turn): string[] =>
  turn?.blocks.flatMap(({ block }) => (block.type === 'tool_use' ? block.id! : [])) ?? []

/** A result counts only if no other kind of block comes before it in its turn. */
function leadingResultIds(turn?: Turn): string[] {
  const blocks = turn?.blocks.map(({ block }) => block) ?? []
  const firstOther = blocks.findIndex(({ type }) => type !== 'tool_result')
  return blocks.slice(0, firstOther < 0 ? undefined : firstOther).map((block) => block.tool_use_id!)
}

/** Tools, their calls and their results. A history may call a tool that the request no longer has. */
export const toolRules: Rule<Body>[] = [
  {
    name: 'tool-definition',
    source: REPORTED,
    *faults({ tools = [] }) {
      const names = tools.flatMap(({ name }) => name ?? [])
      for (const [index, name] of names.entries())
        if (!TOOL_NAME.test(name)) yield mismatch(`tools.${index}.custom.name`, TOOL_NAME)
      if (new Set(names).size < names.length) yield 'tools: Tool names must be unique.'
    },
  },
  {
    name: 'block-role',
    source: REPORTED,
    *faults(body) {
      for (const { block, path, role } of topBlocks(body)) {
        if (block.type === 'tool_use' && role !== 'assistant')
          yield `${path}: \`tool_use\` blocks can only be in \`assistant\` messages`
        if (block.type === 'tool_result' && role !== 'user')
          yield `${path}: \`tool_result\` blocks can only be in \`user\` messages`
        if (block.type === 'image' && role === 'assistant')
          yield `${path}: 'image' blocks are not permitted within assistant turns.`
      }
    },
  },
  {
    name: 'call-fields',
    source: REPORTED,
    *faults(body) {
      for (const { block, path } of blocksOfType(body, 'tool_use')) {
        const { id = '', name = '', input } = block
        if (!CALL_ID.test(id)) yield mismatch(`${path}.tool_use.id`, CALL_ID)
        if (!name) yield `${path}.tool_use.name: String should have at least 1 character`
        if (name.length > 200) yield `${path}.tool_use.name: String should have at most 200 characters`
        if (typeof input !== 'object' || !input || Array.isArray(input))
          yield `${path}.tool_use.input: Input should be a valid dictionary`
      }
    },
  },
  {
    name: 'duplicate-id',
    source: REPORTED,
    *faults(body) {
      const calls = new Set<string | undefined>()
      for (const { block, path } of blocksOfType(body, 'tool_use')) {
        if (calls.has(block.id)) yield `${path}: \`tool_use\` ids must be unique`
        calls.add(block.id)
      }
      const results = new Set<string | undefined>()
      for (const { block, path } of blocksOfType(body, 'tool_result')) {
        if (results.has(block.tool_use_id))
          yield `${path}: each tool_use must have a single result. Found multiple \`tool_result\` blocks with id: ${block.tool_use_id}`
        results.add(block.tool_use_id)
      }
    },
  },
  {
    name: 'result-without-call',
    source: REPORTED,
    *faults(body) {
      const turns = turnsOf(body)
      for (const [index, { blocks }] of turns.entries())
        for (const { block, path } of blocks)
          if (block.type === 'tool_result' && !callIds(turns[index - 1]).includes(block.tool_use_id!))
            yield `${path}: unexpected \`tool_use_id\` found in \`tool_result\` blocks: ${block.tool_use_id}. Each \`tool_result\` block must have a corresponding \`tool_use\` block in the previous message.`
    },
  },
  {
    name: 'call-without-result',
    source: `${DOCS}/build-with-claude/handling-stop-reasons`,
    *faults(body) {
      const turns = turnsOf(body)
      for (const [index, turn] of turns.entries()) {
        const answered = leadingResultIds(turns[index + 1])
        const open = callIds(turn).filter((id) => !answered.includes(id))
        if (open.length > 0)
          yield `${turn.path}: \`tool_use\` ids were found without \`tool_result\` blocks immediately after: ${open.join(', ')}. Each \`tool_use\` block must have a corresponding \`tool_result\` block in the next message.`
      }
    },
  },
  {
    name: 'error-result',
    source: REPORTED,
    *faults(body) {
      for (const { block, path } of blocksOfType(body, 'tool_result')) {
        if (!block.is_error) continue
        const content = blocksOf(block.content)
        if (content.length === 0) yield `${path}.tool_result: content cannot be empty if \`is_error\` is true`
        if (content.some(({ type }) => type !== 'text'))
          yield `${path}.tool_result: all content must be type \`text\` if \`is_error\` is true`
      }
    },
  },
  {
    name: 'tool-reference',
    source: REPORTED,
    *faults(body) {
      const definedInPlace = JSON.stringify(blocksOfType(body, 'tool_addition').map(({ block }) => block))
      for (const { block } of blocksOfType(body, 'tool_reference'))
        if (
          !body.tools?.some(({ name }) => name === block.tool_name) &&
          !definedInPlace.includes(`"name":"${block.tool_name}"`)
        )
          yield `Tool reference '${block.tool_name}' not found in available tools`
    },
  },
  {
    name: 'server-tool',
    source: `${DOCS}/build-with-claude/handling-stop-reasons`,
    *faults(body) {
      const blocks = topBlocks(body)
      // The API has yet to run a call if nothing but the client's results came after its turn.
      const lastInput = blocks.findLastIndex(({ role, block }) => role === 'user' && block.type !== 'tool_result')
      for (const [index, { block, path }] of blocks.entries()) {
        const { type, id = '', name, tool_use_id } = block
        if (type === 'server_tool_use' && !SERVER_CALL_ID.test(id))
          yield mismatch(`${path}.server_tool_use.id`, SERVER_CALL_ID)
        if (type === 'server_tool_use' && index < lastInput && !blocks.some((other) => other.block.tool_use_id === id))
          yield `${path}: \`${name}\` tool use with id \`${id}\` was found without a corresponding \`${name}_tool_result\` block`
        if (type.endsWith('_tool_result') && !blocks.slice(0, index).some((other) => other.block.id === tool_use_id))
          yield `${path}: unexpected \`tool_use_id\` found in \`${type}\` blocks: ${tool_use_id}. Each \`${type}\` block must have a corresponding \`server_tool_use\` block before it.`
      }
    },
  },
  {
    name: 'search-result',
    source: "Claude Code's error reference",
    *faults(body) {
      for (const { block, path } of blocksOfType(body, 'web_search_result'))
        if (!unseal('search', block.encrypted_content))
          yield `${path}: Invalid \`encrypted_content\` in \`search_result\` block`
    },
  },
]
