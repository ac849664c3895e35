import { maybe, maybeText } from '@inkfirst/adapter-kit'
import type { Choice } from '@inkfirst/core'
import { z } from 'zod'

// A program gives its modes, models and effort levels as `configOptions`, or in the older `modes` and `models`.

export const SETTINGS = ['model', 'effort', 'permissionMode'] as const
export type Setting = (typeof SETTINGS)[number]

export interface Selector {
  current: string
  choices: Choice[]
  /** Its id among the `configOptions`, if it is one. */
  configId?: string
}
export type Selectors = Partial<Record<Setting, Selector>>

const CATEGORIES: Record<Setting, string> = { model: 'model', effort: 'thought_level', permissionMode: 'mode' }

const named = { name: z.string(), description: maybeText }
const Value = z.object({ value: z.string(), ...named })
const Select = z.object({
  id: z.string(),
  category: maybeText,
  currentValue: z.string(),
  options: z.array(z.union([Value, z.object({ options: z.array(Value) })])),
})
const Reply = z
  .object({
    configOptions: maybe(z.array(maybe(Select))),
    modes: maybe(
      z.object({ currentModeId: z.string(), availableModes: z.array(z.object({ id: z.string(), ...named })) }),
    ),
    models: maybe(
      z.object({ currentModelId: z.string(), availableModels: z.array(z.object({ modelId: z.string(), ...named })) }),
    ),
  })
  .catch({})

const choice = (id: string, { name, description }: { name: string; description?: string }): Choice => ({
  id,
  label: name,
  description,
})

/** The selectors after a reply or an update. Its `configOptions` replace all those that came before. */
export function selectorsAfter(before: Selectors, message: unknown): Selectors {
  const { configOptions, modes, models } = Reply.parse(message)
  const after = { ...before }
  if (modes)
    after.permissionMode = {
      current: modes.currentModeId,
      choices: modes.availableModes.map((mode) => choice(mode.id, mode)),
    }
  if (models)
    after.model = {
      current: models.currentModelId,
      choices: models.availableModels.map((model) => choice(model.modelId, model)),
    }
  for (const setting of configOptions ? SETTINGS : []) {
    const select = configOptions?.find((option) => (option?.category ?? option?.id) === CATEGORIES[setting])
    const values = select?.options.flatMap((option) => ('options' in option ? option.options : option)) ?? []
    const choices = values.map((value) => choice(value.value, value))
    if (select) after[setting] = { configId: select.id, current: select.currentValue, choices }
    else if (after[setting]?.configId) delete after[setting]
  }
  return after
}
