import type { Reply, ReplyContext } from '../dialect.ts'
import type { BlockStep } from '../script.ts'
import { newId, seal } from '../seal.ts'
import { type Body, type Item, stored } from './request.ts'

const FREEFORM_TOOLS = new Set(['apply_patch', 'exec'])

/** An item as it ends, the fields that are empty when it is added, and the events in between. */
interface Output {
  item: Item & Record<string, unknown>
  unsent?: object
  events?: Record<string, unknown>[]
}

function message(part: { type: string } & Record<string, unknown>, deltas: string[], phase: string): Output {
  return {
    item: { type: 'message', id: newId('msg'), role: 'assistant', phase, content: [part] },
    unsent: { content: [] },
    events: deltas.map((delta) => ({ type: `response.${part.type}.delta`, content_index: 0, delta })),
  }
}

function reasoning(pieces: string[], { include }: Body): Output {
  const id = newId('rs')
  const encrypted_content = include?.includes('reasoning.encrypted_content') ? seal('reasoning', { id }) : undefined
  if (pieces.length === 0) return { item: { type: 'reasoning', id, summary: [], encrypted_content } }
  const events = [
    { type: 'response.reasoning_summary_part.added' },
    ...pieces.map((delta) => ({ type: 'response.reasoning_summary_text.delta', delta })),
  ]
  return {
    item: { type: 'reasoning', id, summary: [{ type: 'summary_text', text: pieces.join('') }], encrypted_content },
    unsent: { summary: [] },
    events: events.map((event) => ({ ...event, summary_index: 0 })),
  }
}

/** A tool in a namespace is written `namespace.name`. A freeform one is given `input.input`. */
function call({ tool, input, id = newId('call') }: Extract<BlockStep, { tool: string }>): Output {
  const [name, namespace] = tool.split('.').reverse()
  const fields = { name, namespace, call_id: id, status: 'completed' }
  if (FREEFORM_TOOLS.has(tool))
    return {
      item: { type: 'custom_tool_call', id: newId('ctc'), ...fields, input: input.input },
      unsent: { input: '' },
    }
  return {
    item: { type: 'function_call', id: newId('fc'), ...fields, arguments: JSON.stringify(input) },
    unsent: { arguments: '' },
  }
}

function outputOf(step: BlockStep, body: Body, callsTool: boolean): Output {
  if ('stopReason' in step) throw new Error('The Responses API has no stop reason')
  if ('text' in step) {
    const part = { type: 'output_text', text: step.text.join(''), annotations: [] }
    return message(part, step.text, step.phase ?? (callsTool ? 'commentary' : 'final_answer'))
  }
  if ('refusal' in step) return message({ type: 'refusal', refusal: step.refusal }, [step.refusal], 'final_answer')
  if ('thinking' in step) return reasoning(step.thinking, body)
  if ('redactedThinking' in step) return reasoning([], body)
  if ('tool' in step) return call(step)
  if ('webSearch' in step) {
    const action = { type: 'search', query: step.webSearch }
    return { item: { type: 'web_search_call', id: newId('ws'), status: 'completed', action } }
  }
  const id = newId('cmp')
  return { item: { type: 'compaction', id, encrypted_content: seal('compaction', { id, summary: step.compaction }) } }
}

/** Reasoning is tied to the item that follows it. */
function store(item: Item, before?: Item): void {
  const reasoningId = before?.type === 'reasoning' ? before.id : undefined
  stored.set(item.id!, { item, reasoningId })
  if (reasoningId) stored.get(reasoningId)!.followerId = item.id
}

export function reply(body: Body, { send, inputTokens = 14 }: ReplyContext): Reply {
  const response = {
    id: newId('resp'),
    object: 'response',
    created_at: Math.floor(Date.now() / 1000),
    model: body.model,
  }
  const output: Item[] = []
  send({ type: 'response.created', response })
  return {
    block(step, { isFinished, callsTool }) {
      const { item, unsent, events = [] } = outputOf(step, body, callsTool)
      if (body.store !== false) store(item, output.at(-1))
      const output_index = output.push(item) - 1
      send({ type: 'response.output_item.added', output_index, item: { ...item, ...unsent } })
      for (const event of events) send({ ...event, output_index, item_id: item.id })
      if (isFinished) send({ type: 'response.output_item.done', output_index, item })
    },
    end() {
      const usage = {
        input_tokens: inputTokens,
        input_tokens_details: { cached_tokens: 4 },
        output_tokens: 7,
        total_tokens: inputTokens + 7,
      }
      const completed = { ...response, status: 'completed', output, usage }
      send({ type: 'response.completed', response: completed })
      return completed
    },
  }
}
