import type { EffortLevel, PermissionMode, Query, SlashCommand } from '@anthropic-ai/claude-agent-sdk'
import type { Choice, Offers } from '@inkfirst/core'
import { EFFORTS, MODES } from './choices.ts'

export async function offersOf(query: Query): Promise<Offers> {
  const { models, commands } = await query.initializationResult()
  const levels = new Set<EffortLevel>(models.flatMap((model) => model.supportedEffortLevels ?? []))
  return {
    models: models.map(({ value: id, displayName: label, description, supportedEffortLevels: efforts = [] }) => ({
      id,
      label,
      description,
      efforts,
    })),
    modes: await modesOf(query),
    efforts: [...levels].map((id) => ({ id, label: EFFORTS[id] ?? id })),
    // The others are for Anthropic's own apps.
    commands: commands.filter(({ name }) => !name.startsWith('_')).map(commandOf),
  }
}

/** The program has no list of modes, but refuses one that the account, the settings or its flags rule out. */
async function modesOf(query: Query): Promise<Choice[]> {
  const modes: Choice[] = []
  for (const [id, words] of Object.entries(MODES)) {
    const [set] = await Promise.allSettled([query.setPermissionMode(id as PermissionMode)])
    if (set.status === 'fulfilled' && (set.value?.mode ?? id) === id) modes.push({ id, ...words })
  }
  return modes
}

/** A skill's `description` is written for the model, and may be long. */
function commandOf(command: SlashCommand & { menuDescription?: string }): Offers['commands'][number] {
  const { name, description, menuDescription = description, argumentHint } = command
  return { name: `/${name}`, description: menuDescription || undefined, hint: argumentHint || undefined }
}
