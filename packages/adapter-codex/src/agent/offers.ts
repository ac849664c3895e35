import { maybe, maybeText } from '@inkfirst/adapter-kit'
import { type Choice, type Offers, parseInput } from '@inkfirst/core'
import { z } from 'zod'
import type { Connection } from './connection.ts'
import { COMPACT } from './input.ts'
import { ASK_FIRST, PLAN } from './permission-mode.ts'

const Effort = z.object({ reasoningEffort: z.string(), description: maybeText })
const Model = z.object({
  model: z.string(),
  displayName: maybeText,
  description: maybeText,
  supportedReasoningEfforts: z.array(Effort).catch([]),
})
type Model = z.infer<typeof Model>
const Models = z.object({ data: z.array(Model), nextCursor: maybe(z.string()) })
const Profiles = z.object({ data: z.array(z.object({ id: z.string(), allowed: z.boolean() })) })

/** Codex has no names for these. Each `profile` is its name for the sandbox, which an administrator may forbid. */
const MODES: (Choice & { profile: string })[] = [
  {
    id: 'on-request read-only',
    label: 'Read only',
    description: 'Reads files, and asks before it changes any',
    profile: ':read-only',
  },
  {
    ...ASK_FIRST,
    description: 'Asks before each edit, and each command that is not known to be safe',
    profile: ':workspace',
  },
  {
    id: 'on-request workspace-write',
    label: 'Edit the folder',
    description: "Works in the chat's folder, and asks before it goes beyond",
    profile: ':workspace',
  },
  {
    id: PLAN,
    label: 'Plan',
    description: 'Changes nothing, and proposes a plan to approve',
    profile: ':read-only',
  },
  {
    id: 'never danger-full-access',
    label: 'Full access',
    description: 'Runs anything, with no sandbox and without asking',
    profile: ':danger-full-access',
  },
]

export async function askOffers(connection: Connection, cwd: string | undefined): Promise<Offers> {
  const [models, forbidden] = await Promise.all([modelsFrom(connection), forbiddenProfiles(connection, cwd)])
  const levels = models.flatMap((model) => model.supportedReasoningEfforts)
  return {
    models: models.map(({ model: id, displayName: label = id, description, supportedReasoningEfforts: efforts }) => ({
      id,
      label,
      description,
      efforts: efforts.map(({ reasoningEffort }) => reasoningEffort),
    })),
    modes: MODES.flatMap(({ profile, ...mode }) => (forbidden.includes(profile) ? [] : mode)),
    efforts: [...new Map(levels.map((level) => [level.reasoningEffort, effortChoice(level)])).values()],
    // Codex's other commands belong to its terminal interface.
    commands: [{ name: COMPACT, description: 'Summarise the conversation to free up context' }],
  }
}

async function modelsFrom(connection: Connection, cursor?: string): Promise<Model[]> {
  const reply = await connection.request('model/list', { cursor })
  const { data, nextCursor } = parseInput(Models, reply, 'list of models from Codex', 'agent_failed')
  return nextCursor ? [...data, ...(await modelsFrom(connection, nextCursor))] : data
}

/** A Codex that can't list them forbids none. */
async function forbiddenProfiles(connection: Connection, cwd: string | undefined): Promise<string[]> {
  const reply = await connection.request('permissionProfile/list', { cwd }).catch(() => undefined)
  return Profiles.safeParse(reply).data?.data.flatMap(({ id, allowed }) => (allowed ? [] : id)) ?? []
}

function effortChoice({ reasoningEffort: id, description }: z.infer<typeof Effort>): Choice {
  return { id, label: id === 'xhigh' ? 'Extra high' : id.replace(/^./, (first) => first.toUpperCase()), description }
}
