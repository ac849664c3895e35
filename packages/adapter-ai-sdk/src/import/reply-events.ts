import type { AgentEvent } from '@inkfirst/core'
import { isToolUIPart, type ToolSet, type UIMessage, type UIMessageChunk } from 'ai'
import { Translator } from '../agent/translator.ts'
import { partsOfChunks } from '../agent/ui-stream.ts'
import { toolChunks } from '../transport/tool-chunks.ts'

/** A stored reply as events. It is played as a stream, so that it is kept exactly as a live one is. */
export async function* replyEvents(
  message: UIMessage,
  timestamp: string | undefined,
  tools?: ToolSet,
): AsyncGenerator<AgentEvent> {
  const translator = new Translator(new Map(), tools)
  translator.shown.isForClients = true
  yield { type: 'part', part: { type: 'reply', id: message.id } }
  yield* translator.shown.events({ type: 'message-metadata', messageMetadata: message.metadata })
  for (const [index, stored] of message.parts.entries()) {
    const approval = isToolUIPart(stored) ? stored.approval : undefined
    for await (const part of partsOfChunks(chunksOf(stored, String(index)))) {
      if (part.type === 'start-step') translator.startStep()
      for (const event of await translator.translate(part)) yield asStored(event, timestamp, approval)
    }
  }
  yield { type: 'turn_end', outcome: 'done' }
}

function chunksOf(part: UIMessage['parts'][number], place: string): Iterable<UIMessageChunk> {
  if (isToolUIPart(part)) return toolChunks(part, undefined)
  if (part.type === 'step-start') return [{ type: 'start-step' }]
  if (part.type !== 'text' && part.type !== 'reasoning') return [part]
  const { type, text: delta, providerMetadata } = part
  const id = (part.type === 'reasoning' && part.id) || place
  return [
    { type: `${type}-start`, id },
    { type: `${type}-delta`, id, delta },
    { type: `${type}-end`, id, providerMetadata, ...('citations' in part && { citations: part.citations }) },
  ]
}

/** Nothing says which model wrote a stored reply, so no provider is given it back as its own. */
function asStored(event: AgentEvent, timestamp: string | undefined, approval?: object): AgentEvent {
  const stored = { timestamp, providerData: undefined }
  switch (event.type) {
    case 'thinking':
      return { ...event, ...stored, signature: undefined }
    case 'text':
    case 'tool_call':
      return { ...event, ...stored }
    case 'tool_result':
      return { ...event, ...stored, details: { ...event.details, approval } }
    default:
      return event
  }
}
