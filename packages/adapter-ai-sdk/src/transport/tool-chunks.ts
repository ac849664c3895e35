import { type DynamicToolUIPart, getToolName, type ToolUIPart, type UIMessageChunk } from 'ai'
import type { Approval } from '../parts-of-7.ts'

export type ToolPart = ToolUIPart | DynamicToolUIPart

/** The chunks that take a tool's part from what was shown to what it is now. `added` is the text that it gained, if known. */
export function* toolChunks(part: ToolPart, before: ToolPart | undefined, added?: string): Generator<UIMessageChunk> {
  const { toolCallId, input, title, providerExecuted, toolMetadata, callProviderMetadata } = part
  const dynamic = part.type === 'dynamic-tool' || undefined
  const call = {
    toolCallId,
    toolName: getToolName(part),
    dynamic,
    title,
    providerExecuted,
    toolMetadata,
    providerMetadata: callProviderMetadata,
  }
  if (part.state === 'input-streaming') {
    if (!before) yield { type: 'tool-input-start', ...call, inputEncoding: part.inputEncoding }
    const had = before?.state === 'input-streaming' ? (before.rawInput ?? '') : ''
    const inputTextDelta = added ?? part.rawInput?.slice(had.length)
    if (inputTextDelta) yield { type: 'tool-input-delta', toolCallId, inputTextDelta }
    return
  }

  const isNew = !before || before.state === 'input-streaming'
  if (part.state === 'output-error' && input === undefined) {
    // An error chunk sets no title.
    if (!before) yield { type: 'tool-input-start', ...call }
    const { errorText, resultProviderMetadata: providerMetadata } = part
    const rawInput = 'rawInput' in part ? part.rawInput : undefined
    return yield { type: 'tool-input-error', ...call, input: rawInput, errorText, providerMetadata }
  }
  if (isNew || part.state === 'input-available') yield { type: 'tool-input-available', ...call, input }
  const result = { toolCallId, providerExecuted, toolMetadata }
  if (part.approval) yield* approvalChunks(toolCallId, part.approval, before?.approval)
  switch (part.state) {
    case 'output-available': {
      const { output, preliminary, resultProviderMetadata: providerMetadata } = part
      return yield { type: 'tool-output-available', ...result, output, preliminary, providerMetadata }
    }
    case 'output-error':
      return yield {
        type: 'tool-output-error',
        ...result,
        errorText: part.errorText,
        providerMetadata: part.resultProviderMetadata,
      }
    case 'output-denied':
      yield { type: 'tool-output-denied', toolCallId }
  }
}

/** The AI SDK gives a part its `approval` only from a request. AI SDK 6 has no chunk for the answer, and ignores this one. */
function* approvalChunks(toolCallId: string, approval: Approval, before?: Approval): Generator<UIMessageChunk> {
  const { id: approvalId, approved, reason, requestReason, descriptor: approvalDescriptor, ...rest } = approval
  const request = { ...rest, toolCallId, approvalId, approvalDescriptor, reason: requestReason }
  if (before?.id !== approvalId) yield { type: 'tool-approval-request', ...request }
  if (approved !== undefined && approved !== before?.approved)
    yield { type: 'tool-approval-response', approvalId, approved, reason } as never
}
