import { Count, countOrZero, maybe, maybeText } from '@inkfirst/adapter-kit'
import { z } from 'zod'
import { Parts } from '../parts.ts'
import { Quota } from './rate-limits.ts'

// The parts of the app server's notifications that the translator reads.

const strings = z.array(z.string()).catch([])

const Change = z
  .object({ path: z.string(), kind: z.object({ type: z.string(), move_path: maybeText }), diff: z.string() })
  .transform(({ path, kind, diff }) => ({ path, kind: kind.type, movedTo: kind.move_path, body: diff }))

const item = <T extends string, S extends z.ZodRawShape>(
  type: T,
  shape: S,
): z.ZodObject<{ type: z.ZodLiteral<T>; id: z.ZodString; status: typeof maybeText } & S> =>
  z.object({ type: z.literal(type), id: z.string(), status: maybeText, ...shape })

export const Item = z.discriminatedUnion('type', [
  item('userMessage', { clientId: maybeText }),
  item('agentMessage', { text: z.string() }),
  item('plan', { text: z.string() }),
  item('reasoning', { summary: strings, content: strings }),
  item('contextCompaction', {}),
  item('commandExecution', {
    command: z.string(),
    cwd: maybeText,
    aggregatedOutput: maybeText,
    exitCode: maybe(z.number()),
  }),
  item('fileChange', { changes: z.array(Change) }),
  item('mcpToolCall', {
    server: z.string(),
    tool: z.string(),
    arguments: z.unknown().optional(),
    result: maybe(z.object({ content: Parts, structuredContent: z.unknown().optional() })),
    error: maybe(z.object({ message: z.string() })),
  }),
  item('dynamicToolCall', { tool: z.string(), arguments: z.unknown().optional(), contentItems: Parts }),
  item('collabAgentToolCall', {
    tool: z.string(),
    prompt: maybeText,
    receiverThreadIds: strings,
    agentsStates: z.record(z.string(), z.object({ status: z.string(), message: maybeText })).catch({}),
  }),
  item('subAgentActivity', { kind: z.string(), agentThreadId: z.string(), agentPath: maybeText }),
  item('webSearch', { query: maybeText, action: z.unknown().optional(), results: maybe(z.array(z.unknown())) }),
  item('imageView', { path: maybeText }),
  item('imageGeneration', { revisedPrompt: maybeText, result: maybeText, savedPath: maybeText }),
  item('sleep', { durationMs: maybe(z.number()) }),
])
export type Item = z.infer<typeof Item>

const Failure = z.object({ message: z.string(), additionalDetails: maybeText, codexErrorInfo: z.unknown().optional() })
export type Failure = z.infer<typeof Failure>

export const Turn = z.object({ id: z.string(), status: maybeText, error: maybe(Failure) })
export type Turn = z.infer<typeof Turn>

const Tokens = z.object({
  totalTokens: countOrZero,
  inputTokens: countOrZero,
  cachedInputTokens: countOrZero,
  cacheWriteInputTokens: countOrZero,
  outputTokens: countOrZero,
})

const HookRun = z.object({
  eventName: z.string(),
  status: maybeText,
  statusMessage: maybeText,
  entries: z.array(z.object({ kind: z.string(), text: z.string() })).catch([]),
})
export type HookRun = z.infer<typeof HookRun>

const notification = <M extends string, S extends z.ZodRawShape>(
  method: M,
  shape: S,
): z.ZodObject<{ method: z.ZodLiteral<M>; params: z.ZodObject<{ threadId: typeof maybeText } & S> }> =>
  z.object({ method: z.literal(method), params: z.object({ threadId: maybeText, ...shape }) })

const delta = { itemId: z.string(), delta: z.string() }

export const Notification = z.discriminatedUnion('method', [
  notification('turn/started', { turn: Turn }),
  notification('turn/completed', { turn: Turn }),
  notification('turn/plan/updated', { explanation: maybeText, plan: z.array(z.unknown()) }),
  notification('item/started', { item: Item, turnId: maybeText }),
  notification('item/completed', { item: Item, turnId: maybeText }),
  notification('item/agentMessage/delta', delta),
  notification('item/plan/delta', delta),
  notification('item/reasoning/textDelta', delta),
  notification('item/reasoning/summaryTextDelta', delta),
  notification('item/reasoning/summaryPartAdded', { itemId: z.string(), summaryIndex: z.number() }),
  notification('item/commandExecution/outputDelta', delta),
  notification('item/mcpToolCall/progress', { message: z.string() }),
  notification('thread/tokenUsage/updated', {
    turnId: maybeText,
    tokenUsage: z.object({ total: Tokens, last: Tokens, modelContextWindow: maybe(Count) }),
  }),
  notification('account/rateLimits/updated', { rateLimits: Quota }),
  notification('thread/goal/updated', { goal: z.object({ objective: z.string(), status: z.string() }) }),
  notification('thread/goal/cleared', {}),
  notification('thread/closed', {}),
  notification('error', { error: Failure, willRetry: z.boolean() }),
  notification('warning', { message: z.string() }),
  notification('configWarning', { summary: z.string(), details: maybeText, path: maybeText }),
  notification('hook/started', { run: HookRun }),
  notification('hook/completed', { run: HookRun }),
  notification('guardianWarning', { message: z.string() }),
  notification('model/rerouted', { toModel: z.string() }),
  notification('mcpServer/startupStatus/updated', { status: z.string(), error: maybeText }),
])
export type Notification = z.infer<typeof Notification>
export type Params<M extends Notification['method']> = Extract<Notification, { method: M }>['params']
