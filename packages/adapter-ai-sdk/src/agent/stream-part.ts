import type { FileUIPart, ModelMessage, StepResult, TextStreamPart, ToolSet, UIMessageChunk } from 'ai'
import type { PartOf7 } from '../parts-of-7.ts'

/** What only a stream of `UIMessageChunk`s can say. */
export type ShownChunk =
  | Extract<UIMessageChunk, { type: `data-${string}` | 'message-metadata' }>
  | (Omit<FileUIPart, 'type'> & { type: 'file-url' })

/** From a stream of `UIMessageChunk`s, a part lacks what that doesn't carry, such as a step's usage. */
export type StreamPart = TextStreamPart<ToolSet> | ShownChunk | PartOf7

export type PartOf<T extends StreamPart['type']> = Extract<StreamPart, { type: T }>

/** What is needed of the result of `streamText`. */
export interface TextResult<TOOLS extends ToolSet = ToolSet> {
  fullStream: AsyncIterable<TextStreamPart<TOOLS>>
  response: PromiseLike<{ messages: ModelMessage[] }>
  /** On AI SDK 7, where `response` has only the last step's messages. */
  responseMessages?: PromiseLike<ModelMessage[]>
  steps?: PromiseLike<StepResult<TOOLS>[]>
}

export type Streamed<TOOLS extends ToolSet = ToolSet> =
  TextResult<TOOLS> | ReadableStream<UIMessageChunk> | AsyncIterable<UIMessageChunk>

export function isTextResult(streamed: Streamed): streamed is TextResult {
  return 'fullStream' in streamed
}

/** All that the call has added to its messages. */
export async function messagesOf(result: TextResult): Promise<ModelMessage[]> {
  return result.responseMessages ?? (await result.response).messages
}
