import type { FinishReason, JSONValue, ProviderMetadata } from 'ai'

// The fields of the AI SDK's parts that the journal has no word for. They travel as an item's `details`.

export type WordsDetails = {
  /** A reasoning part's own id. */
  id?: string
  providerMetadata?: ProviderMetadata
  /** A text's citations, on AI SDK 7. */
  citations?: unknown[]
}

export type CallDetails = {
  toolCallId?: string
  dynamic?: boolean
  title?: string
  providerExecuted?: boolean
  toolMetadata?: Record<string, JSONValue | undefined>
  inputEncoding?: 'json' | 'text'
  callProviderMetadata?: ProviderMetadata
  resultProviderMetadata?: ProviderMetadata
  /** The input was no object, so the journal has it as `{ input }`. */
  isWrapped?: boolean
  /** The tool's schema refused the input. */
  isInvalid?: boolean
  isDenied?: boolean
  /** The tool has an `execute`, so no browser will be asked to run it. */
  isServerRun?: boolean
  /** The approval that a call got from the app itself, or before its chat was imported. */
  approval?: object
  /** The error as it is shown, where the model was given it in another form. */
  errorText?: string
}

/** The notice that ends a reply which the model did not finish. */
export const CUT_SHORT: Partial<Record<FinishReason, string>> = {
  length: "The reply was cut off at the model's output limit.",
  'content-filter': "The reply was cut off by the provider's content filter.",
}

/** Leaves out the fields that are undefined, so that they replace nothing in a merge. */
export function defined<T extends object>(fields: T): T {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as T
}

/** A tool's output, if the journal has only its text. An object is there as JSON. */
export function outputOf(text: string): unknown {
  try {
    return /^[[{]/.test(text) ? JSON.parse(text) : text
  } catch {
    return text
  }
}

/** Merges a message's metadata as the AI SDK does: objects field by field, and anything else by replacing it. */
export function merged(base: unknown, more: unknown): unknown {
  if (!isObject(base) || !isObject(more)) return more === undefined ? base : more
  const fields = new Map(Object.entries(base))
  for (const [name, value] of Object.entries(more)) fields.set(name, merged(fields.get(name), value))
  return Object.fromEntries(fields)
}

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date)
}
