import type { AgentEvent, Answer, Prompt, Turn } from '@inkfirst/core'
import type { ToolApprovalRequest } from 'ai'
import type { ApprovalRequestFields } from '../parts-of-7.ts'
import { type ClientCalls, providerDataOf } from './given.ts'
import { canParseAgain, isJournalledWhole } from './parsed-input.ts'
import { UNKNOWN_TARGET } from './target.ts'
import { fieldsOf, type OpenCall, type Translator } from './translator.ts'

type Answers = Record<string, Answer>

/** What a step waits for. A client's call has a request too if its tool needs approval. */
export interface Waiting {
  requests: ToolApprovalRequest[]
  client?: ClientCalls
}

/** The approvals that the SDK is to be told of. It has nothing to run for a client's call. */
export function serverRequests({ requests, client }: Waiting): ToolApprovalRequest[] {
  return requests.filter(({ toolCallId }) => !client?.keys.includes(toolCallId))
}

/** Asks all of a step's prompts at once, and returns the answers by call. Nothing else of the turn may be running. */
export async function* askFor(
  translator: Translator,
  waiting: Waiting,
  turn: Turn,
): AsyncGenerator<AgentEvent, Answers> {
  const { requests, client } = waiting
  // A later session can make up a request that is only an id. Any other has to be journalled.
  const approvals = serverRequests(waiting).filter(
    (request) =>
      translator.calls.get(request.toolCallId)!.providerExecuted ||
      request.signature !== undefined ||
      'inputSchemaInput' in request,
  )
  const toParse = approvals
    .map(({ toolCallId }) => toolCallId)
    .filter((key) => !isJournalledWhole(translator.calls.get(key)!.input))
  const given = { ...UNKNOWN_TARGET, approvals, toParse, client }
  if (isDurable(translator, waiting) && (approvals.length > 0 || client))
    yield { type: 'context', content: [], providerData: providerDataOf(given) }

  const prompts = [...translator.calls].flatMap(([key, call]): [string, Prompt][] => {
    const request = requests.find(({ toolCallId }) => toolCallId === key)
    if (request) return [[key, approvalPrompt(call, request)]]
    return client?.keys.includes(key) ? [[key, toolPrompt(call)]] : []
  })
  return askAll(prompts, turn, isDurable(translator, waiting))
}

/** Asks the client to run those of its calls that were just allowed. Its answers take the place of the approvals. */
export async function withAllowedRun(
  translator: Translator,
  waiting: Waiting,
  answers: Answers,
  turn: Turn,
): Promise<Answers> {
  const allowed = waiting.client?.keys.filter((key) => answers[key]?.decision === 'allow') ?? []
  const prompts = allowed.map((key): [string, Prompt] => [key, toolPrompt(translator.calls.get(key)!)])
  return { ...answers, ...(await askAll(prompts, turn, isDurable(translator, waiting))) }
}

async function askAll(prompts: [string, Prompt][], { ask, askDurably }: Turn, durably: boolean): Promise<Answers> {
  if (durably) return askDurably(Object.fromEntries(prompts))
  return Object.fromEntries(
    await Promise.all(prompts.map(async ([key, prompt]) => [key, await ask(prompt, key)] as const)),
  )
}

function approvalPrompt(
  { toolName: tool, input }: OpenCall,
  { reason }: ToolApprovalRequest & ApprovalRequestFields,
): Prompt {
  const text = reason ? `Allow ${tool}? ${reason}` : `Allow ${tool}?`
  return { kind: 'approval', text, tool, input: fieldsOf(input), scope: `every call of ${tool}` }
}

function toolPrompt({ toolName: tool, input }: OpenCall): Prompt {
  return { kind: 'tool', text: `Run ${tool} in the client.`, tool, input: fieldsOf(input) }
}

/** A client gets its input as JSON anyway, so only the server's calls must come back whole from the journal. */
function isDurable({ calls }: Translator, waiting: Waiting): boolean {
  return serverRequests(waiting).every(
    (request) => isJournalledWhole(calls.get(request.toolCallId)!.input) || canParseAgain(request),
  )
}
