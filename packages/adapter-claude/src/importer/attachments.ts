import { maybe, maybeText } from '@inkfirst/adapter-kit'
import { type Content, textContent } from '@inkfirst/core'
import { z } from 'zod'
import { Blocks, contentOf } from '../blocks.ts'

// An `attachment` line is something that Claude Code added for the model. Most kinds, such as the date and the lists of
// tools and skills, are made afresh for each session. The kinds here would be lost with their session.

const LASTING = new Set<unknown>([
  'file',
  'directory',
  'compact_file_reference',
  'pdf_reference',
  'plan_file_reference',
  'edited_text_file',
  'selected_lines_in_ide',
  'mcp_resource',
  'agent_mention',
  'nested_memory',
  'relevant_memories',
  'invoked_skills',
  'task_status',
  'diagnostics',
  'hook_success',
  'hook_additional_context',
  'hook_blocking_error',
  'hook_stopped_continuation',
  'async_hook_response',
])
/** Only these hooks' plain output goes to the model. */
const SPEAKING_HOOKS = new Set<unknown>(['SessionStart', 'UserPromptSubmit'])

const Body = z.union([
  z.string(),
  z.array(z.string()).transform((texts) => texts.join('\n')),
  z.object({ content: z.string() }).transform(({ content }) => content),
  z.object({ file: z.object({ content: z.string() }) }).transform(({ file }) => file.content),
])

export const AttachmentFields = z.object({
  type: maybeText,
  filename: maybeText,
  path: maybeText,
  hookName: maybeText,
  hookEvent: maybeText,
  content: maybe(Body),
  snippet: maybeText,
  blockingError: maybe(z.object({ blockingError: maybeText })),
  skills: z.array(z.object({ name: maybeText, content: maybeText })).catch([]),
})
type AttachmentFields = z.infer<typeof AttachmentFields>

/** The messages that the model was given for an attachment. Older versions don't store them. */
export const Rendered = maybe(z.array(z.object({ content: Blocks })))

/** What a later session needs of an attachment, if anything. */
export function attachmentContent(attachment: AttachmentFields, rendered: z.infer<typeof Rendered>): Content {
  if (!LASTING.has(attachment.type)) return []
  if (rendered) return contentOf(rendered.flatMap(({ content }) => content))
  return wordsFor(attachment).flatMap(([heading, body]) =>
    body?.trim() ? textContent(`<system-reminder>\n${heading}:\n${body}\n</system-reminder>`) : [],
  )
}

function wordsFor(attachment: AttachmentFields): [heading: string, body?: string][] {
  const { type, filename, path, hookName = 'user', hookEvent, content, snippet, blockingError, skills } = attachment
  if (type === 'hook_success' && !SPEAKING_HOOKS.has(hookEvent)) return []
  if (type?.startsWith('hook_')) return [[`The ${hookName} hook said`, content ?? blockingError?.blockingError]]
  if (type === 'invoked_skills') return skills.map((skill) => [`The skill ${skill.name} was loaded`, skill.content])
  if (type === 'edited_text_file') return [[`${filename} was changed`, snippet]]
  return [[`Contents of ${filename ?? path ?? 'an attachment'}`, content]]
}
