import { type DynamicToolUIPart, getToolName, type ToolUIPart, type UIMessageChunk } from 'ai'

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
  switch (part.state) {
    case 'approval-requested': {
      const { id: approvalId, descriptor: approvalDescriptor } = part.approval
      return yield { type: 'tool-approval-request', toolCallId, approvalId, approvalDescriptor }
    }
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
      // The AI SDK sets a part's `approval` only from a request chunk.
      if (part.approval) yield { type: 'tool-approval-request', toolCallId, approvalId: part.approval.id }
      yield { type: 'tool-output-denied', toolCallId }
  }
}
