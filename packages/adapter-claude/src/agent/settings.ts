import type { EffortLevel, Query } from '@anthropic-ai/claude-agent-sdk'
import { maybe, maybeText } from '@inkfirst/adapter-kit'
import { InkfirstError } from '@inkfirst/core'
import { z } from 'zod'
import { EFFORTS } from './choices.ts'

const Permissions = maybe(z.object({ defaultMode: maybeText }))
const Source = z.object({ permissions: Permissions, model: maybeText, effortLevel: maybeText })
const Applied = z.object({ model: maybeText, effort: maybeText })
const Settings = z.object({
  /** In rising order of precedence. */
  sources: z.array(z.object({ source: z.string(), settings: Source })),
  applied: maybe(Applied),
})
const Rules = z.object({ state: z.object({ rules: z.array(z.object({ behavior: z.string(), rule: z.string() })) }) })
const Started = z.object({ current_permission_mode: maybeText })

/** These approve nothing that the mode `default` would ask about. */
const STRICT_MODES = ['plan', 'dontAsk']

/**
 * Given no mode, Claude Code may start in `auto`, or in a mode that a cloned repository's settings name. Unless the user
 * chose the mode in settings of their own, this makes it ask.
 */
export async function keepAsking(query: Query): Promise<void> {
  const mode = Started.parse(await query.initializationResult()).current_permission_mode
  const { modes } = (await settingsOf(query)).own
  if (!mode || ![...modes, ...STRICT_MODES].includes(mode)) await query.setPermissionMode('default')
}

interface InSettings {
  /** What the process runs with now. */
  applied?: z.infer<typeof Applied>
  /** What the user's settings choose for a chat that does not. Of the `modes`, the last one counts. */
  own: { model?: string; effort?: string; modes: string[] }
}

export async function settingsOf(query: Query): Promise<InSettings> {
  const { sources = [], applied } = (await untyped(query, 'getSettings', Settings)) ?? {}
  // A change during a turn is kept among the flag settings.
  const files = sources.flatMap(({ source, settings }) => (source === 'flagSettings' ? [] : settings))
  const modes = sources.flatMap(({ source, settings: { permissions: { defaultMode: mode } = {} } }) =>
    mode && (source !== 'projectSettings' || STRICT_MODES.includes(mode)) ? mode : [],
  )
  const model = files.findLast((file) => file.model)?.model
  return { applied, own: { model, effort: files.findLast((file) => file.effortLevel)?.effortLevel, modes } }
}

/** The program ignores a level that it does not know. */
export async function checkEffort(query: Query, level: EffortLevel | undefined): Promise<void> {
  const { models } = await query.initializationResult()
  const known = new Set([...Object.keys(EFFORTS), ...models.flatMap((model) => model.supportedEffortLevels ?? [])])
  if (level === undefined || known.has(level)) return
  throw new InkfirstError(
    'invalid_input',
    `Claude Code has no effort level "${level}". Use one of ${[...known].join(', ')}.`,
  )
}

/** The `ask` rules that hold now. Undefined if the program doesn't say. */
export async function askRules(query: Query): Promise<string[] | undefined> {
  const listed = await untyped(query, 'listPermissionRules', Rules)
  return listed?.state.rules.flatMap(({ behavior, rule }) => (behavior === 'ask' ? rule : []))
}

/** Calls a method that the SDK's types leave out, and that an older program may refuse. */
async function untyped<T>(query: Query, method: string, reply: z.ZodType<T>): Promise<T | undefined> {
  const methods = query as unknown as Record<string, (() => Promise<unknown>) | undefined>
  return reply.safeParse(await methods[method]?.().catch(() => undefined)).data
}
