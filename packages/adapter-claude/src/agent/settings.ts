import type { Query } from '@anthropic-ai/claude-agent-sdk'
import { maybe, maybeText } from '@inkfirst/adapter-kit'
import { z } from 'zod'

const Permissions = maybe(z.object({ defaultMode: maybeText }))
const Settings = z.object({
  sources: z.array(z.object({ source: z.string(), settings: z.object({ permissions: Permissions }) })),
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
  const sources = (await untyped(query, 'getSettings', Settings))?.sources ?? []
  const own = sources.flatMap(({ source, settings }) =>
    source === 'projectSettings' ? [] : (settings.permissions?.defaultMode ?? []),
  )
  if (!mode || ![...own, ...STRICT_MODES].includes(mode)) await query.setPermissionMode('default')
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
