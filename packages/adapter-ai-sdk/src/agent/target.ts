import type { ModelLimits } from '@inkfirst/core'

/** The model that a request goes to. */
export interface Target {
  /** Its provider. Behind a gateway, it also names the model's maker. */
  source: string
  model: string
  /** A digest of the system prompt and the tools, if the model binds its thinking to them. */
  setup?: number
}

export const UNKNOWN_TARGET: Target = { source: '', model: '' }

export function targetOf({ provider, modelId }: { provider: string; modelId: string }): Target {
  return { source: modelId.includes('/') ? `${provider}/${modelId.split('/')[0]}` : provider, model: modelId }
}

export function isSameModel(a: Target, b: Target): boolean {
  return a.source === b.source && a.model === b.model
}

function isClaude({ source, model }: Target): boolean {
  return /anthropic|claude/i.test(`${source} ${model}`)
}

/** Claude 4 and older take their thinking back whatever comes before it. */
export function bindsThinking(target: Target): boolean {
  return target.source === '' || (isClaude(target) && !/claude-([a-z]+-)?[234]\b/.test(target.model))
}

/** Chat completions have only text in a tool's result. Their providers would send an image there as base64 text. */
export function takesFilesInResults({ source }: Target): boolean {
  return !/\.(chat|completion)(\/|$)/.test(source)
}

/**
 * A list of windows would go out of date, so this starts from the largest in common use. A refusal reveals the real
 * one.
 */
const WINDOW = 1_000_000
const ROOMY = { images: 500, imageBytes: Infinity, imageSide: Infinity, manyImagesSide: Infinity, pdfPages: 1000 }

export function limitsFor(target: Target, own?: ModelLimits): ModelLimits {
  return { window: WINDOW, ...(isClaude(target) ? {} : ROOMY), ...own }
}
