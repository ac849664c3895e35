import { digestOf } from '@inkfirst/adapter-kit'
import { type AgentEvent, Fields, textContent } from '@inkfirst/core'
import {
  type FinishReason,
  type GeneratedFile,
  generateId,
  type JSONValue,
  type LanguageModelUsage,
  type ProviderMetadata,
  type ToolCallPart,
  type ToolSet,
} from 'ai'
import type { StreamPart } from './attempt.ts'
import type { Binding } from './binding.ts'
import { describeToolError } from './describe-error.ts'
import { type Given, isCompaction, isUsual, providerDataOf, signatureIn } from './given.ts'
import { type Target, UNKNOWN_TARGET } from './target.ts'
import { contentOf, keptOf, modelOutput, type Output, shownOf } from './tool-output.ts'

/** What is known of the request that a step answers. */
export interface Request {
  target: Target
  tools?: ToolSet
  prefix?: number
}

export type OpenCall = Pick<ToolCallPart, 'toolCallId' | 'toolName' | 'input' | 'providerExecuted'>

interface Block {
  type: 'text' | 'thinking'
  key: string
  text: string
  index?: number
  metadata?: ProviderMetadata
}

type PartOf<T extends StreamPart['type']> = Extract<StreamPart, { type: T }>

const CUT_SHORT: Partial<Record<FinishReason, string>> = {
  length: "The reply was cut off at the model's output limit.",
  'content-filter': "The reply was cut off by the provider's content filter.",
}

/** Turns the stream parts of one turn into agent events. */
export class Translator {
  /** The calls that have no result yet. */
  readonly calls = new Map<string, OpenCall>()
  readonly #blocks = new Map<string, Block>()
  readonly #sources = new Set<string>()
  #request: Request = { target: UNKNOWN_TARGET }
  #reply?: string
  /** How many parts the step's reply has so far, and its calls. */
  #parts = 0
  readonly #stepCalls = new Set<string>()

  /** The bindings of the turn's signed thinking are added to `bindings`. */
  constructor(
    private readonly bindings: Map<string, Binding>,
    private readonly tools?: ToolSet,
  ) {}

  /** The calls of the app's tools that have no result yet. */
  get running(): string[] {
    return [...this.calls.values()].filter((call) => !call.providerExecuted).map((call) => call.toolCallId)
  }

  /** Whether a step has produced output and has not ended. */
  get isMidStep(): boolean {
    return this.#parts > 0 || this.running.length > 0
  }

  /** A session that begins with approved calls gets their results before any request has shown it the tools. */
  noteTools(tools: ToolSet = {}): void {
    if ([...this.calls.values()].some(({ toolName }) => toolName in tools)) this.#request.tools ??= tools
  }

  startStep(request: Request = { target: UNKNOWN_TARGET }): void {
    this.#request = { ...request }
    this.#reply = `msg_${generateId()}`
    this.#stepCalls.clear()
  }

  async translate(part: StreamPart): Promise<AgentEvent[]> {
    switch (part.type) {
      case 'text-start':
      case 'reasoning-start':
        this.#block(part)
        return []
      case 'text-delta':
      case 'reasoning-delta':
        return this.#grow(this.#block(part), part.text)
      case 'text-end':
      case 'reasoning-end':
        return this.#close(this.#block(part))
      case 'tool-call':
        return [this.#call(part)]
      case 'tool-result':
        return part.preliminary ? [] : [this.#result(part, await modelOutput(part, this.#request.tools ?? this.tools))]
      case 'tool-error':
        if (!part.providerExecuted) return this.fail(part.toolCallId, describeToolError(part.error))
        return [this.#result(part, { type: 'error-json', value: (part.error ?? null) as JSONValue })]
      case 'tool-output-denied':
        return this.fail(part.toolCallId, 'The call was denied.')
      case 'source':
        return this.#source([part.title, 'url' in part ? part.url : part.filename].filter(Boolean).join(' '))
      case 'file':
        this.#parts++
        return [fileNotice(part.file)]
      case 'finish-step': {
        const closed = [...this.#blocks.values()].flatMap((block) => this.#close(block))
        this.#parts = 0
        return [...closed, usageOf(part.usage, part.response.modelId), ...notice(CUT_SHORT[part.finishReason])]
      }
      default:
        return []
    }
  }

  /** Gives a call an error as its result, unless it has one. */
  fail(key: string, text: string): AgentEvent[] {
    return this.calls.delete(key) ? [{ type: 'tool_result', key, content: textContent(text), isError: true }] : []
  }

  #block(part: { type: string; id: string; providerMetadata?: ProviderMetadata }): Block {
    const type = part.type.startsWith('text') ? 'text' : 'thinking'
    const key = `${type}-${part.id}`
    const block = this.#blocks.get(key) ?? {
      type,
      key,
      text: '',
      index: type === 'thinking' ? this.#parts++ : undefined,
    }
    block.metadata = part.providerMetadata ?? block.metadata
    this.#blocks.set(key, block)
    return block
  }

  #grow(block: Block, text: string): AgentEvent[] {
    block.text += text
    if (!text || isCompaction(block.metadata)) return []
    // The journal keeps no blank text. That leaves a gap in the reply only for a provider that would miss it.
    if (block.metadata || this.#request.prefix !== undefined || text.trim()) block.index ??= this.#parts++
    return [{ type: 'delta', kind: block.type, key: block.key, text }]
  }

  #close({ type, key, text, index, metadata }: Block): AgentEvent[] {
    this.#blocks.delete(key)
    const { target, prefix } = this.#request
    const reply = this.#reply
    if (isCompaction(metadata)) {
      if (!text.trim()) return []
      this.#request.prefix &&= digestOf(text)
      return [{ type: 'compaction', summary: text, providerData: this.#data({ metadata }) }]
    }
    if (type === 'text') return [{ type, key, text, reply, providerData: this.#data({ index, metadata }) }]
    const seal = signatureIn(metadata)
    if (seal) this.bindings.set(seal, { setup: target.setup, prefix })
    const signature = metadata?.anthropic?.signature as string | undefined
    return [{ type, key, text, reply, signature, providerData: this.#data({ index, metadata, prefix }) }]
  }

  #call(part: PartOf<'tool-call'>): AgentEvent {
    const { toolCallId: key, toolName: name, providerExecuted: isProviderRun, providerMetadata: metadata } = part
    this.calls.set(key, part)
    this.#stepCalls.add(key)
    const names = isProviderRun ? { id: key, name } : isUsual(name) || part.invalid ? {} : { name }
    const providerData = this.#data({ index: this.#parts++, metadata, isProviderRun, ...names })
    return { type: 'tool_call', key, name, input: fieldsOf(part.input), reply: this.#reply, providerData }
  }

  #result(part: PartOf<'tool-result' | 'tool-error'>, output: Output): AgentEvent {
    const { toolCallId: key, providerMetadata: metadata } = part
    this.calls.delete(key)
    if (!part.providerExecuted) {
      const kept = keptOf(output)
      return {
        type: 'tool_result',
        key,
        content: contentOf(output),
        providerData: kept && this.#data({ output: kept }),
      }
    }
    // A history has a result beside its call, so one that came in a later reply can't be put back in its place.
    const given = { index: this.#parts++, metadata, output }
    const providerData = this.#stepCalls.has(key) ? this.#data(given) : undefined
    return { type: 'tool_result', key, content: shownOf(output), isError: part.type === 'tool-error', providerData }
  }

  #data(given: Partial<Given>): ReturnType<typeof providerDataOf> {
    return providerDataOf({ ...this.#request.target, ...given })
  }

  #source(text: string): AgentEvent[] {
    if (this.#sources.has(text)) return []
    this.#sources.add(text)
    return notice(`Source: ${text}`)
  }
}

/** A call's input is an object in the journal, also where the model wrote something else. */
export function fieldsOf(input: unknown): Fields {
  return Fields.safeParse(input).data ?? { input }
}

function notice(text: string | undefined): AgentEvent[] {
  return text ? [{ type: 'notice', text }] : []
}

function fileNotice({ mediaType, base64: data }: GeneratedFile): AgentEvent {
  const type = mediaType.startsWith('image/') ? 'image' : 'document'
  const source = { type: 'base64', media_type: mediaType, data } as const
  return { type: 'notice', text: `The model made a file of type ${mediaType}.`, attachments: [{ type, source }] }
}

function usageOf(usage: LanguageModelUsage, model: string): AgentEvent {
  const { noCacheTokens, cacheReadTokens = 0, cacheWriteTokens = 0 } = usage.inputTokenDetails
  const inputTokens = noCacheTokens ?? Math.max(0, (usage.inputTokens ?? 0) - cacheReadTokens - cacheWriteTokens)
  return { type: 'usage', model, inputTokens, outputTokens: usage.outputTokens ?? 0, cacheReadTokens, cacheWriteTokens }
}
