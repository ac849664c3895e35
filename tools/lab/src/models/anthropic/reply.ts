import type { Reply, ReplyContext } from '../dialect.ts'
import { newId, seal } from '../seal.ts'
import { type Block, type Body, sinceCompaction } from './request.ts'
import { Prefix } from './thinking.ts'

export function reply(body: Body, { send, inputTokens = 10 }: ReplyContext): Reply {
  const prefix = new Prefix(body)
  for (const { role, block } of sinceCompaction(body)) prefix.add(role, block)
  const content: Block[] = []
  let stop: object = { stop_reason: 'end_turn' }
  const message = { id: newId('msg'), type: 'message', role: 'assistant', model: body.model }
  send({
    type: 'message_start',
    message: { ...message, content: [], usage: { input_tokens: inputTokens, output_tokens: 1 } },
  })

  /** `unsent` has the fields that are empty at the block's start, because the deltas bring them. */
  const stream = (block: Block, isFinished: boolean, unsent: object = {}, deltas: object[] = []): void => {
    const index = content.push(block) - 1
    prefix.add('assistant', block)
    send({ type: 'content_block_start', index, content_block: { ...block, ...unsent } })
    for (const delta of deltas) send({ type: 'content_block_delta', index, delta })
    if (isFinished) send({ type: 'content_block_stop', index })
  }
  const streamCall = (call: Block, isFinished: boolean): void =>
    stream(call, isFinished, { input: {} }, [{ type: 'input_json_delta', partial_json: JSON.stringify(call.input) }])

  return {
    block(step, { isFinished }) {
      if ('text' in step) {
        const deltas = step.text.map((text) => ({ type: 'text_delta', text }))
        stream({ type: 'text', text: step.text.join('') }, isFinished, { text: '' }, deltas)
      } else if ('thinking' in step) {
        const thinking = step.thinking.join('')
        const signature = prefix.sign('thinking', thinking)
        const deltas: object[] = step.thinking.map((piece) => ({ type: 'thinking_delta', thinking: piece }))
        if (isFinished) deltas.push({ type: 'signature_delta', signature })
        stream({ type: 'thinking', thinking, signature }, isFinished, { thinking: '', signature: '' }, deltas)
      } else if ('redactedThinking' in step) {
        stream({ type: 'redacted_thinking', data: prefix.sign('redacted_thinking', step.redactedThinking) }, isFinished)
      } else if ('tool' in step) {
        stop = { stop_reason: 'tool_use' }
        streamCall({ type: 'tool_use', id: step.id ?? newId('toolu'), name: step.tool, input: step.input }, isFinished)
      } else if ('webSearch' in step) {
        const id = newId('srvtoolu')
        streamCall({ type: 'server_tool_use', id, name: 'web_search', input: { query: step.webSearch } }, true)
        const page = { type: 'web_search_result', url: 'https://example.com/', title: step.webSearch, page_age: null }
        const results = [{ ...page, encrypted_content: seal('search', page) }]
        if (isFinished) stream({ type: 'web_search_tool_result', tool_use_id: id, content: results }, true)
      } else if ('compaction' in step) {
        const deltas = [{ type: 'compaction_delta', content: step.compaction }]
        stream({ type: 'compaction', content: step.compaction }, isFinished, { content: null }, deltas)
      } else if ('stopReason' in step) stop = { stop_reason: step.stopReason }
      else
        stop = { stop_reason: 'refusal', stop_details: { type: 'refusal', category: null, explanation: step.refusal } }
    },
    end() {
      send({ type: 'message_delta', delta: stop, usage: { output_tokens: 7 } })
      send({ type: 'message_stop' })
      return { ...message, content, ...stop, usage: { input_tokens: inputTokens, output_tokens: 7 } }
    },
  }
}
