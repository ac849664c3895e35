import { z } from 'zod'
import { Message, TokenCounts } from '../blocks.ts'
import { amount, count, flag, text } from '../lenient.ts'

// The fields that the translator reads, of the messages that it knows. Some are not in the SDK's types.

const spoken = { uuid: text, parent_tool_use_id: text, message: Message }

const StreamEvent = z.object({
  type: z.string(),
  index: count,
  message: z.object({ id: text }).optional(),
  delta: z.object({ text, thinking: text }).optional(),
})

const ModelUsage = z.object({
  inputTokens: amount,
  outputTokens: amount,
  cacheReadInputTokens: count,
  cacheCreationInputTokens: count,
  costUSD: count,
})

const strings = z.array(z.string()).optional().catch(undefined)

/** What the user's hook did with a message. */
const PromptOutcome = z.object({ prompt_kept: flag }).optional().catch(undefined)

const CommandRun = z.object({ command: text, args: text }).optional().catch(undefined)

export const SdkMessage = z.discriminatedUnion('type', [
  z.object({ type: z.literal('stream_event'), parent_tool_use_id: text, event: StreamEvent }),
  z.object({
    type: z.literal('assistant'),
    ...spoken,
    aborted: flag,
    supersedes: strings,
    error: text,
    local_command_run: CommandRun,
  }),
  z.object({ type: z.literal('user'), ...spoken, isReplay: flag, tool_use_result: z.unknown().optional() }),
  z.object({ type: z.literal('command_lifecycle'), command_uuid: text, state: text }),
  z.object({ type: z.literal('conversation_reset') }),
  z.object({ type: z.literal('auth_status'), isAuthenticating: flag, output: strings, error: text }),
  z.object({ type: z.literal('rate_limit_event'), rate_limit_info: z.object({ status: text }) }),
  z.object({
    type: z.literal('system'),
    subtype: z.string(),
    session_id: text,
    status: text,
    model: text,
    permissionMode: text,
    title: text,
    user_message_uuids: strings,
    prompt_submit_outcome: PromptOutcome,
    content: text,
    compact_error: text,
    compact_metadata: z
      .object({ preserved_messages: z.object({ uuids: strings }).optional() })
      .optional()
      .catch(undefined),
    attempt: count,
    max_retries: count,
    retry_delay_ms: count,
    error_status: count,
    no_response: z.object({ waited_ms: amount }).optional().catch(undefined),
    usage_limit: z.object({}).optional().catch(undefined),
    error: text,
    mcp_servers: z
      .array(z.object({ name: text, status: text }))
      .optional()
      .catch(undefined),
    fallback_model: text,
    scope: text,
    retracted_message_uuids: strings,
    tool_name: text,
    decision_reason: text,
    decision_reason_type: text,
    hook_name: text,
    outcome: text,
    exit_code: count,
    stderr: text,
    output: text,
    text,
    priority: text,
    name: text,
    memories: z
      .array(z.object({ path: text }))
      .optional()
      .catch(undefined),
    lost: strings,
    task_id: text,
    tool_use_id: text,
    is_backgrounded: flag,
    ambient: flag,
    patch: z.object({ status: text, is_backgrounded: flag }).optional().catch(undefined),
  }),
  z.object({
    type: z.literal('result'),
    is_error: flag,
    result: text,
    errors: strings,
    terminal_reason: text,
    api_error_status: count,
    local_command: text,
    user_message_uuids: strings,
    origin: z.object({ kind: text }).optional().catch(undefined),
    usage: TokenCounts.optional().catch(undefined),
    model_usage_since_last_result: z.record(z.string(), ModelUsage).optional().catch(undefined),
  }),
])

export type MessageOf<T extends z.infer<typeof SdkMessage>['type']> = Extract<z.infer<typeof SdkMessage>, { type: T }>
