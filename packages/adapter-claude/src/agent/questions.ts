import { maybeFlag, maybeText } from '@inkfirst/adapter-kit'
import type { Fields, Prompt } from '@inkfirst/core'
import { z } from 'zod'

const Questions = z.array(
  z.object({
    question: z.string(),
    multiSelect: maybeFlag,
    options: z.array(z.object({ label: z.string(), description: maybeText })).catch([]),
  }),
)

/** Undefined unless the call asks the user something. */
export function questionsIn(tool: string, input: Fields): Prompt | undefined {
  const asked = tool === 'AskUserQuestion' ? Questions.safeParse(input.questions).data : undefined
  // Claude takes the answers keyed by each question's text.
  const questions = asked?.map(({ question, options, multiSelect }) => ({
    id: question,
    text: question,
    options,
    multiple: multiSelect,
  }))
  return questions && { kind: 'question', questions }
}

export function withAnswers(input: Fields, answers: Record<string, string[]>): Fields {
  const joined = Object.entries(answers).map(([question, chosen]) => [question, chosen.join(', ')])
  return { ...input, answers: Object.fromEntries(joined) }
}
