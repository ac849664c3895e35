import type { TextStreamPart, ToolSet, UIMessageChunk } from 'ai'
import type { ShownChunk, StreamPart } from './stream-part.ts'

/** The app chose these words for its users, so they are shown as they are. */
export class StreamError extends Error {}

/** Reads a stream of `UIMessageChunk`s as the parts of `streamText`'s own stream, so that both are handled alike. */
export async function* partsOfChunks(
  chunks: AsyncIterable<UIMessageChunk> | Iterable<UIMessageChunk>,
): AsyncGenerator<StreamPart> {
  for await (const chunk of chunks) yield* converted(chunk) as StreamPart[]
}

function converted(
  chunk: UIMessageChunk,
): (ShownChunk | ({ type: TextStreamPart<ToolSet>['type'] } & Record<string, unknown>))[] {
  switch (chunk.type) {
    case 'text-delta':
    case 'reasoning-delta':
      return [{ ...chunk, text: chunk.delta }]
    case 'tool-input-start':
      return [{ ...chunk, id: chunk.toolCallId }]
    case 'tool-input-delta':
      return [{ type: chunk.type, id: chunk.toolCallId, delta: chunk.inputTextDelta }]
    case 'tool-input-available':
      return [{ ...chunk, type: 'tool-call' }]
    case 'tool-input-error':
      return [
        { ...chunk, type: 'tool-call', invalid: true, title: undefined, providerMetadata: undefined },
        { ...chunk, type: 'tool-error', error: chunk.errorText },
      ]
    case 'tool-output-available':
      return [{ ...chunk, type: 'tool-result' }]
    case 'tool-output-error':
      return [{ ...chunk, type: 'tool-error', error: chunk.errorText }]
    case 'source-url':
    case 'source-document':
      return [{ ...chunk, type: 'source', id: chunk.sourceId }]
    case 'file':
      return [{ ...chunk, type: 'file-url' }]
    case 'error':
      return [{ type: 'error', error: new StreamError(chunk.errorText) }]
    case 'start':
    case 'finish':
      return [{ type: 'message-metadata', messageMetadata: chunk.messageMetadata }, chunk]
    default:
      return [chunk]
  }
}
