import type { Answer, Question } from '@inkfirst/core'
import { Fields } from '@inkfirst/core/internal'
import { z } from 'zod'
import { maybe, words } from '../lenient.ts'
import type { Ask } from './approvals.ts'

const Questions = z.array(
  z.object({
    id: z.string(),
    question: z.string(),
    options: z.array(z.object({ label: z.string(), description: words })).catch([]),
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

const Titled = maybe(z.array(z.object({ const: z.string(), title: words })))
const Choices = z.object({ enum: maybe(z.array(z.string())), oneOf: Titled, anyOf: Titled })
const Field = Choices.extend({ type: words, title: words, description: words, items: maybe(Choices) })
type Field = z.infer<typeof Field>

const Elicitation = z.object({
  serverName: z.string(),
  message: z.string(),
  url: words,
  requestedSchema: maybe(z.object({ properties: z.record(z.string(), Field).catch({}) })),
  _meta: maybe(z.object({ codex_approval_kind: words, tool_name: words, tool_params: maybe(Fields) })),
})

/** An MCP server's form or link. Codex asks in the same way whether an MCP tool may run. */
export function elicitation(params: Fields): Ask | undefined {
  const request = Elicitation.safeParse(params).data
  if (!request) return undefined
  const { serverName, message, url, requestedSchema, _meta: meta } = request
  const fields = requestedSchema?.properties ?? {}
  const response = (answer: Answer): object => {
    if (answer.decision === 'deny') return { action: 'decline' }
    const values = repliesIn(answer).map(([name, chosen]) => [name, valueOf(fields[name], chosen)])
    return { action: 'accept', content: Object.fromEntries(values) }
  }

  const questions = Object.entries(fields).map(([name, field]) => questionFor(name, field, `${serverName}: ${message}`))
  if (questions.length) return { prompt: { kind: 'question', questions }, response }
  const isToolCall = meta?.codex_approval_kind === 'mcp_tool_call' && meta.tool_name !== undefined
  const tool = isToolCall ? `mcp__${serverName}__${meta.tool_name}` : `mcp__${serverName}`
  const text = url ? `${message}\n${url}` : message
  const scope = isToolCall ? `any use of ${tool}` : undefined
  return { prompt: { kind: 'approval', text, tool, input: meta?.tool_params ?? {}, scope }, response }
}

function questionFor(id: string, field: Field, message: string): Question {
  const choices = field.items ?? field
  const plain = field.type === 'boolean' ? ['true', 'false'] : (choices.enum ?? [])
  const titled = (choices.oneOf ?? choices.anyOf)?.map((choice) => ({ label: choice.const, description: choice.title }))
  return {
    id,
    text: `${message}\n${field.description ?? field.title ?? id}`,
    options: titled ?? plain.map((label) => ({ label })),
    multiple: field.type === 'array',
  }
}

function valueOf(field: Field | undefined, chosen: string[]): unknown {
  if (field?.type === 'array') return chosen
  if (field?.type === 'boolean') return chosen[0] === 'true'
  return field?.type === 'number' || field?.type === 'integer' ? Number(chosen[0]) : chosen.join(', ')
}
