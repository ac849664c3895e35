import { elicitationPrompt, elicitationResult, maybe, maybeText } from '@inkfirst/adapter-kit'
import { type Answer, Fields } from '@inkfirst/core'
import { z } from 'zod'
import type { Ask } from './approvals.ts'

const Questions = z.array(
  z.object({
    id: z.string(),
    question: z.string(),
    options: z.array(z.object({ label: z.string(), description: maybeText })).catch([]),
  }),
)

const repliesIn = (answer: Answer): [string, string[]][] =>
  answer.decision === 'reply' ? Object.entries(answer.answers) : []

/** The model's own questions. */
export function modelQuestions(params: Fields): Ask | undefined {
  const questions = Questions.safeParse(params.questions).data?.map(({ question: text, ...rest }) => ({
    ...rest,
    text,
  }))
  return (
    questions && {
      prompt: { kind: 'question', questions },
      response: (answer) => ({
        answers: Object.fromEntries(repliesIn(answer).map(([id, answers]) => [id, { answers }])),
      }),
    }
  )
}

const Elicitation = z.object({
  serverName: z.string(),
  message: z.string(),
  url: maybeText,
  requestedSchema: z.unknown().optional(),
  _meta: maybe(z.object({ codex_approval_kind: maybeText, tool_name: maybeText, tool_params: maybe(Fields) })),
})

/** An MCP server's form or link. Codex asks in the same way whether an MCP tool may run. */
export function elicitation(params: Fields): Ask | undefined {
  const request = Elicitation.safeParse(params).data
  if (!request) return undefined
  const { _meta: meta } = request
  const prompt = elicitationPrompt(request)
  const response = (answer: Answer): object => elicitationResult(request, answer)
  if (prompt.kind !== 'approval') return { prompt, response }
  const isToolCall = meta?.codex_approval_kind === 'mcp_tool_call' && meta.tool_name !== undefined
  const tool = isToolCall ? `${prompt.tool}__${meta.tool_name}` : prompt.tool
  const scope = isToolCall ? `any use of ${tool}` : undefined
  return { prompt: { ...prompt, tool, input: meta?.tool_params ?? {}, scope }, response }
}
