import type { HistoryBlock, HistoryMessage, ProviderData } from '@inkfirst/core'
import type { ProviderMetadata, ToolApprovalRequest, ToolResultPart } from 'ai'
import type { Target } from './target.ts'

export const PROVIDER = 'ai-sdk'

/** What the journal keeps with each part of a reply, so that its provider gets the part back as it gave it. */
export interface Given extends Target {
  /** The part's place in its reply. A gap shows that the reply is no longer whole. */
  index?: number
  metadata?: ProviderMetadata
  /** A digest of the messages that signed thinking is bound to. */
  prefix?: number
  /** A call's own id and name, which a history may have had to change. */
  id?: string
  name?: string
  isProviderRun?: boolean
  /** The kind of a provider's `custom` part. The journal holds that as thinking with no text. */
  custom?: string
  /** A result that its text alone does not give back: `json` if it only has to be parsed. */
  output?: ToolResultPart['output'] | 'json'
  /** The SDK's requests for the approvals that come next. A later session needs their signatures and unparsed input. */
  approvals?: ToolApprovalRequest[]
  /** The calls among them whose input JSON can't hold, so that it has to be parsed again. */
  toParse?: string[]
  client?: ClientCalls
}

/** The calls of a step that a client is to run. */
export interface ClientCalls {
  keys: string[]
  /** None of their tools has an `outputSchema` or a `toModelOutput`. */
  isPlain?: boolean
  /** The app's `stopWhen` allows no step after their results. */
  isLast?: boolean
}

export function providerDataOf(given: Given): ProviderData {
  return { provider: PROVIDER, data: { ...given } }
}

export function givenIn(holder: HistoryBlock | HistoryMessage): Given | undefined {
  return 'providerData' in holder ? (holder.providerData?.data as Given | undefined) : undefined
}

/** The model that answered last. */
export function lastTarget(history: HistoryMessage[]): Target | undefined {
  const replies = history.filter(({ role }) => role === 'assistant')
  const given = replies.flatMap(({ content }) => content.map(givenIn)).findLast(Boolean)
  return given && { source: given.source, model: given.model, setup: given.setup }
}

/** Anthropic's summary of the conversation so far comes as a text part. */
export function isCompaction(metadata: ProviderMetadata | undefined): boolean {
  return metadata?.anthropic?.type === 'compaction'
}

/** Anthropic's signature on thinking, under the name of whichever provider passed it on. */
export function signatureIn(metadata: ProviderMetadata = {}): string | undefined {
  const seals = Object.values(metadata).map((fields) => fields?.signature ?? fields?.redactedData)
  return seals.find((seal) => typeof seal === 'string')
}

/** Whether every provider takes this as a tool's name. */
export function isUsual(name: string): boolean {
  return /^[a-z_][\w-]{0,63}$/i.test(name)
}
