import { limitDepth } from '@inkfirst/adapter-kit'
import { asSchema, isDeepEqualData, type ToolApprovalRequest, type ToolSet } from 'ai'
import { fieldsOf, type OpenCall } from './translator.ts'

// A tool's schema may make its input into something that JSON can't hold, such as a `Date` or a `Map`. The SDK's request
// for an approval then has the input as the model wrote it, so a later session can parse that again.

export function isJournalledWhole(input: unknown): boolean {
  return isDeepEqualData(journalled(input), input)
}

export function canParseAgain(request: ToolApprovalRequest): boolean {
  return 'inputSchemaInput' in request && isJournalledWhole(request.inputSchemaInput)
}

/** The input as the tool's schema makes it, if that is still what was approved. Otherwise the SDK refuses the call. */
export async function parsedAgain(call: OpenCall, request: ToolApprovalRequest, tools: ToolSet = {}): Promise<unknown> {
  const schema = tools[call.toolName]?.inputSchema
  const parsed = schema && (await asSchema(schema).validate?.(request.inputSchemaInput))
  return parsed?.success && isDeepEqualData(journalled(parsed.value), call.input) ? parsed.value : call.input
}

function journalled(input: unknown): unknown {
  return (JSON.parse(JSON.stringify(limitDepth({ input: fieldsOf(input) }))) as { input: unknown }).input
}
