import { type AgentEvent, type Content, Fields, type Part, textOf } from '@inkfirst/core'
import { type GeneratedFile, generateId, isDeepEqualData, type ProviderMetadata, type ToolSet } from 'ai'
import { type CallDetails, defined, merged, outputOf, type WordsDetails } from '../details.ts'
import { Decisions } from './decisions.ts'
import { steeringParts } from './steering.ts'
import type { PartOf, StreamPart } from './stream-part.ts'

/** The fields that only their provider can read. */
const SEALED = /^(?:redactedData$|encrypted)|signature$|encryptedContent$/i

/** Makes what one turn's stream shows to clients, apart from what its model is given again. */
export class Shown {
  /** Set when the app made the stream for its clients, and so has chosen what they see. */
  isForClients = false
  readonly decisions = new Decisions()
  /** Each session has a metadata part of its own, since it doesn't know what an earlier one said. */
  readonly #metadataKey = generateId()
  #metadata: unknown
  /** The details of the calls whose input is streaming. */
  readonly #inputs = new Map<string, CallDetails>()

  /** The events for a part that no model is given. */
  events(part: StreamPart): AgentEvent[] {
    switch (part.type) {
      case 'start-step':
        return shown({ type: 'step' })
      case 'tool-input-start': {
        const details = this.#callDetails(part.id, part)
        this.#inputs.set(part.id, details)
        return shown({
          type: 'tool_input',
          key: part.id,
          name: part.toolName,
          details: { ...details, inputEncoding: part.inputEncoding },
        })
      }
      case 'tool-input-delta':
        return [{ type: 'delta', kind: 'input', key: part.id, text: part.delta }]
      case 'tool-result':
        return shown({ type: 'tool_progress', key: part.toolCallId, data: part.output ?? null })
      case 'source': {
        const { id, url, title, mediaType, filename } = part as Omit<Extract<Part, { type: 'source' }>, 'type'>
        return shown({ type: 'source', id, url, title, mediaType, filename, details: this.#details(part) })
      }
      case 'file':
        return shown({ type: 'file', ...linked(part.file), details: this.#details(part) })
      case 'reasoning-file': {
        const { mediaType, url } = 'file' in part ? linked(part.file) : part
        return shown({ type: 'file', mediaType, url, details: { ...this.#details(part), isReasoning: true } })
      }
      case 'custom':
        return opaque({ type: part.type, kind: part.kind, ...this.#details(part) })
      case 'steering-message':
        return opaque({ type: part.type, id: part.id, parts: steeringParts(part) })
      case 'reset-step':
        this.#inputs.clear()
        return [{ type: 'retraction' }, ...opaque({ type: part.type })]
      case 'file-url':
        return shown({
          type: 'file',
          mediaType: part.mediaType,
          url: part.url,
          filename: part.filename,
          details: this.#details(part),
        })
      case 'message-metadata':
        return this.#mergeMetadata(part.messageMetadata)
      default: {
        if (!('data' in part)) return []
        const data = { name: part.type.slice('data-'.length), key: part.id, data: part.data }
        return part.transient ? [{ type: 'transient', ...data }] : shown({ type: 'data', ...data })
      }
    }
  }

  words(type: 'text' | 'thinking', id: string, metadata?: ProviderMetadata, citations?: unknown[]): WordsDetails {
    return defined({
      id: type === 'thinking' ? id : undefined,
      providerMetadata: this.#visible(metadata),
      citations: this.isForClients ? citations : citations && withoutSeals(citations),
    })
  }

  call(part: PartOf<'tool-call'>, tools?: ToolSet): CallDetails {
    const begun = this.#inputs.get(part.toolCallId)
    this.#inputs.delete(part.toolCallId)
    const isWrapped = !Fields.safeParse(part.input).success || undefined
    const details = this.#callDetails(part.toolCallId, part)
    // The SDK calls every invalid call dynamic. Its clients keep that only for a tool that is dynamic or unknown.
    const isStatic = !tools || (part.toolName in tools && tools[part.toolName]!.type !== 'dynamic')
    if (part.invalid && (begun || (!this.isForClients && isStatic))) details.dynamic = begun?.dynamic
    const isServerRun = tools?.[part.toolName]?.execute !== undefined || undefined
    return defined({ ...begun, ...details, isServerRun, isWrapped, isInvalid: part.invalid })
  }

  /** What a result's event needs beside `content`, for a client to get the result as the tool gave it. */
  result(part: PartOf<'tool-result' | 'tool-error'>, content: Content): { output?: unknown; details?: CallDetails } {
    const text = textOf(content)
    const errorText =
      part.type === 'tool-error' && typeof part.error === 'string' && (part.error !== text || !text)
        ? part.error
        : undefined
    const { providerExecuted, toolMetadata } = part
    const details = defined({
      providerExecuted,
      toolMetadata,
      resultProviderMetadata: this.#visible(part.providerMetadata),
      errorText,
      approval: this.decisions.take(part.toolCallId),
    })
    const isInContent =
      part.type === 'tool-error' ||
      (part.providerExecuted && !this.isForClients && typeof part.output === 'object' && part.output !== null) ||
      isDeepEqualData(outputOf(text), part.output)
    return {
      output: isInContent ? undefined : (part.output ?? null),
      details: Object.keys(details).length > 0 ? details : undefined,
    }
  }

  #callDetails(toolCallId: string, part: PartOf<'tool-input-start' | 'tool-call'>): CallDetails {
    const { dynamic, title, providerExecuted, toolMetadata } = part
    return defined({
      toolCallId,
      dynamic: dynamic || undefined,
      title,
      providerExecuted,
      toolMetadata,
      callProviderMetadata: this.#visible(part.providerMetadata),
    })
  }

  /** An app may give the same metadata with every chunk, so only a change is an event. */
  #mergeMetadata(more: unknown): AgentEvent[] {
    // A copy, since the app may change its object and write it again.
    const data = merged(this.#metadata, JSON.parse(JSON.stringify(more ?? null)) ?? undefined)
    if (isDeepEqualData(data, this.#metadata)) return []
    this.#metadata = data
    return shown({ type: 'metadata', key: this.#metadataKey, data })
  }

  #details(part: { providerMetadata?: ProviderMetadata }): Fields | undefined {
    const providerMetadata = this.#visible(part.providerMetadata)
    return providerMetadata && { providerMetadata }
  }

  #visible(metadata: ProviderMetadata | undefined): ProviderMetadata | undefined {
    if (!metadata || this.isForClients) return metadata
    const unsealed = withoutSeals(metadata)
    return Object.values(unsealed).some((fields) => Object.keys(fields).length > 0) ? unsealed : undefined
  }
}

function withoutSeals<T extends object>(fields: T): T {
  return JSON.parse(JSON.stringify(fields, (name, value: unknown) => (SEALED.test(name) ? undefined : value))) as T
}

function linked({ mediaType, base64 }: GeneratedFile): { mediaType: string; url: string } {
  return { mediaType, url: `data:${mediaType};base64,${base64}` }
}

function shown(part: Part): AgentEvent[] {
  return [{ type: 'part', part }]
}

/** A part or a chunk that clients get as it is. */
function opaque(data: object): AgentEvent[] {
  return shown({ type: 'opaque', format: 'ai-sdk', data })
}
