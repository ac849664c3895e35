import type { Choice, Offers, Snapshot } from '@inkfirst/client'

export type Settings = Snapshot['state']['settings']
export type Options = NonNullable<Settings['options']>

/** The options that an agent offers choices for, in the order that the page shows them. */
export const OPTIONS = [
  { name: 'model', title: 'Model', list: 'models' },
  { name: 'permissionMode', title: 'Mode', list: 'modes' },
  { name: 'effort', title: 'Effort', list: 'efforts' },
] as const

export type Option = (typeof OPTIONS)[number]

export const NO_OFFERS: Offers = { models: [], modes: [], efforts: [], commands: [] }

/** A model may take only some of the effort levels. */
export function choicesFor({ list }: Pick<Option, 'list'>, offers: Offers, model?: string): Choice[] {
  const taken = list === 'efforts' ? offers.models.find(({ id }) => id === model)?.efforts : undefined
  return offers[list].filter(({ id }) => taken?.includes(id) ?? true)
}

/** The agent's own words for a value. The first of `offers` that has it decides. */
export function labelOf({ list }: Option, id: string, ...offers: Offers[]): string {
  return offers.flatMap((one): Choice[] => one[list]).find((choice) => choice.id === id)?.label ?? id
}

/** An empty `id` chooses the agent's default. An effort level that the new model doesn't take is dropped. */
export function withChoice(options: Options, { name }: Option, id: string, offers: Offers): Options {
  const next = { ...options, [name]: id || undefined }
  const efforts = choicesFor({ list: 'efforts' }, offers, next.model)
  return name !== 'model' || efforts.some(({ id }) => id === next.effort) ? next : { ...next, effort: undefined }
}
