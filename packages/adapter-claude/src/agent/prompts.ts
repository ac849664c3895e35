import type { PermissionResult } from '@anthropic-ai/claude-agent-sdk'
import type { Answer, Fields, Prompt } from '@inkfirst/core'
import { editScope } from '@inkfirst/core/internal/node'
import { z } from 'zod'
import { replacementDiff } from '../diff.ts'
import { flag, text } from '../lenient.ts'

const Questions = z.array(
  z.object({
    question: z.string(),
    multiSelect: flag,
    options: z.array(z.object({ label: z.string(), description: text })).catch([]),
  }),
)

const Input = z.object({ command: text, file_path: text, url: text, old_string: text, new_string: text, content: text })
type Input = z.infer<typeof Input>

export function promptFor(tool: string, input: Fields, cwd: string, title?: string): Prompt {
  const questions = tool === 'AskUserQuestion' ? Questions.safeParse(input.questions).data : undefined
  if (questions) {
    return {
      kind: 'question',
      // Claude takes the answers keyed by each question's text.
      questions: questions.map(({ question, options, multiSelect }) => ({
        id: question,
        text: question,
        options,
        multiple: multiSelect,
      })),
    }
  }
  const known = Input.parse(input)
  const subject = known.command ?? known.file_path ?? known.url
  const path = tool === 'Edit' || tool === 'Write' ? known.file_path : undefined
  return {
    kind: 'approval',
    text: title ?? (subject ? `${tool}: ${subject}` : `Use ${tool}`),
    tool,
    input,
    diff: path && replacementDiff(path, known.old_string ?? '', known.new_string ?? known.content ?? ''),
    scope: path ? editScope([path], cwd) : toolScope(tool, input, known),
  }
}

function toolScope(tool: string, input: Fields, { command, file_path: path, url }: Input): string | undefined {
  if (tool === 'ExitPlanMode') return undefined
  if (tool.startsWith('mcp__') || tool === 'WebSearch') return `any use of ${tool}`
  if (tool === 'WebFetch' && url && URL.canParse(url)) return `fetching from ${new URL(url).origin}`
  const unsandboxed = input.dangerouslyDisableSandbox ? ' outside the sandbox' : ''
  return `${tool}${unsandboxed}: ${command ?? path ?? JSON.stringify(input)}`
}

/** "For the chat" is the host's to remember. Claude's own suggestions would write it into the user's settings. */
export function permissionFor(answer: Answer, input: Fields): PermissionResult {
  if (answer.decision === 'allow') return { behavior: 'allow', updatedInput: input }
  if (answer.decision === 'deny') return { behavior: 'deny', message: answer.reason || 'The user declined.' }
  const answers = Object.entries(answer.answers).map(([question, chosen]) => [question, chosen.join(', ')])
  return { behavior: 'allow', updatedInput: { ...input, answers: Object.fromEntries(answers) } }
}
