import { digestOf } from '@inkfirst/adapter-kit'
import { type AgentEvent, Fields, textContent } from '@inkfirst/core'
import { generateId, type JSONValue, type ProviderMetadata, type ToolCallPart, type ToolSet } from 'ai'
import { type CallDetails, CUT_SHORT } from '../details.ts'
import { isSdk7 } from '../sdk-version.ts'
import type { Binding } from './binding.ts'
import { describeToolError } from './describe-error.ts'
import { type Given, isCompaction, isUsual, providerDataOf, signatureIn } from './given.ts'
import { Said } from './said.ts'
import { Shown } from './shown.ts'
import type { FinishedStep } from './step-usage.ts'
import { steeringParts } from './steering.ts'
import type { PartOf, StreamPart } from './stream-part.ts'
import { type Target, UNKNOWN_TARGET } from './target.ts'
import { contentOf, DENIED, keptOf, modelOutput, type Output, shownOf } from './tool-output.ts'

/** What is known of the request that a step answers. */
export interface Request {
  target: Target
  tools?: ToolSet
  prefix?: number
}

export type OpenCall = Pick<ToolCallPart, 'toolCallId' | 'toolName' | 'input' | 'providerExecuted'>

interface Block {
  type: 'text' | 'thinking'
  id: string
  key: string
  text: string
  index?: number
  metadata?: ProviderMetadata
  citations?: unknown[]
}

type Words = { type: string; id: string; providerMetadata?: ProviderMetadata; citations?: unknown[] }

/** Turns the stream parts of one turn into agent events. */
export class Translator {
  /** The calls that have no result yet. */
  readonly calls = new Map<string, OpenCall>()
  readonly shown = new Shown()
  readonly said = new Said()
  readonly #blocks = new Map<string, Block>()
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
    this.said.startStep()
  }

  async translate(part: StreamPart): Promise<AgentEvent[]> {
    switch (part.type) {
      case 'text-start':
      case 'reasoning-start':
        // A stream may use an id again for a new part, and leave the old one unended.
        return [...this.#closeOpen(keyOf(part)), ...this.#open(this.#block(part))]
      case 'text-delta':
      case 'reasoning-delta':
        return this.#grow(this.#block(part), part.text)
      case 'text-end':
      case 'reasoning-end':
        return this.#close(this.#block(part))
      case 'tool-call':
        return [this.#call(part)]
      case 'tool-result':
        return part.preliminary ? this.shown.events(part) : [this.#result(part, await this.#modelOutput(part))]
      case 'tool-error':
        if (!(this.calls.get(part.toolCallId) ?? part).providerExecuted) return this.#failed(part)
        return [this.#result(part, { type: 'error-json', value: (part.error ?? null) as JSONValue })]
      case 'tool-output-denied':
        return this.#denied(part.toolCallId)
      case 'tool-approval-request':
        this.shown.decisions.noteRequest(part)
        // Only a `UIMessageChunk` has the request in the form that a message needs.
        if (!('toolCall' in part)) this.said.add(part)
        return []
      case 'tool-approval-response': {
        const { type, approvalId, approved, reason, providerExecuted } = part
        this.shown.decisions.noteResponse(part)
        this.said.addDecision({ type, approvalId, approved, reason, providerExecuted })
        return []
      }
      case 'custom':
        return [...this.#custom(part), ...this.shown.events(part)]
      case 'steering-message': {
        const content = steeringParts(part).flatMap((each) => (each.type === 'text' ? textContent(each.text) : []))
        return [...this.shown.events(part), { type: 'context', content }]
      }
      case 'reset-step':
        this.#resetStep()
        return this.shown.events(part)
      case 'file':
      case 'file-url':
      case 'reasoning-file':
        this.#parts++
        return this.shown.events(part)
      case 'finish-step': {
        // On 7, a merged stream's step may end while another stream's text goes on.
        const closed = isSdk7 && !part.usage ? [] : this.#closeOpen(...this.#blocks.keys())
        this.#parts = 0
        if (!part.usage) return closed
        return [...closed, usageOf(part), ...notice(CUT_SHORT[part.finishReason])]
      }
      case 'finish':
        return this.shown.isForClients ? notice(CUT_SHORT[part.finishReason]) : []
      default:
        return this.shown.events(part)
    }
  }

  /** Gives a call an error as its result, unless it has one. */
  fail(key: string, text: string, details?: CallDetails): AgentEvent[] {
    return this.calls.delete(key)
      ? [{ type: 'tool_result', key, content: textContent(text), isError: true, details }]
      : []
  }

  /** Gives a call the result that a client returned. */
  complete(part: PartOf<'tool-result'>, forModel: Output): AgentEvent {
    return this.#result(part, forModel)
  }

  /** After an approval, only the open call has the name and input that a `UIMessageChunk` lacks. */
  #modelOutput(part: PartOf<'tool-result'>): Promise<Output> {
    const { toolName, input } = this.calls.get(part.toolCallId) ?? part
    return modelOutput({ ...part, toolName, input }, this.#request.tools ?? this.tools)
  }

  #failed(part: PartOf<'tool-error'>): AgentEvent[] {
    const { toolCallId } = part
    const toolName = this.calls.get(toolCallId)?.toolName
    const value = describeToolError(part.error)
    if (toolName !== undefined)
      this.said.addResult({ type: 'tool-result', toolCallId, toolName, output: { type: 'error-text', value } })
    return this.fail(toolCallId, value, this.shown.result(part, textContent(value)).details)
  }

  /** The SDK tells the model of a denial in a form of its own, which later turns must repeat. */
  #denied(key: string): AgentEvent[] {
    const call = this.calls.get(key)
    const approval = this.shown.decisions.take(key)
    if (!call || !approval) return this.fail(key, DENIED, { isDenied: true })
    const output = { type: 'execution-denied', reason: approval.reason } as const
    this.calls.delete(key)
    this.said.addResult({ type: 'tool-result', toolCallId: key, toolName: call.toolName, output })
    const content = textContent(approval.reason ? `${DENIED} ${approval.reason}` : DENIED)
    const details = { isDenied: true, approval }
    return [{ type: 'tool_result', key, content, isError: true, details, providerData: this.#data({ output }) }]
  }

  /** A provider may need such a part back, as OpenAI does its compaction. Anthropic begins each reply with one that it ignores. */
  #custom({ kind, providerMetadata: metadata }: PartOf<'custom'>): AgentEvent[] {
    if (kind === 'anthropic.message_start') return []
    this.said.add({ type: 'custom', kind, providerOptions: metadata } as never)
    const providerData = this.#data({ index: this.#parts++, metadata, custom: kind })
    return [{ type: 'thinking', key: 'custom', text: '', reply: this.#reply, providerData }]
  }

  #resetStep(): void {
    for (const key of this.#stepCalls) this.calls.delete(key)
    this.#stepCalls.clear()
    this.#blocks.clear()
    this.#parts = 0
    this.said.resetStep()
  }

  #closeOpen(...keys: string[]): AgentEvent[] {
    return keys.flatMap((key) => this.#blocks.get(key) ?? []).flatMap((block) => this.#close(block))
  }

  #block(part: Words): Block {
    const type = part.type.startsWith('text') ? 'text' : 'thinking'
    const key = keyOf(part)
    const block = this.#blocks.get(key) ?? {
      type,
      id: part.id,
      key,
      text: '',
      index: type === 'thinking' ? this.#parts++ : undefined,
    }
    block.metadata = part.providerMetadata ?? block.metadata
    block.citations = part.citations
    this.#blocks.set(key, block)
    return block
  }

  /** A part has its place from its start, whatever comes before its first word. */
  #open({ type: kind, id, key, metadata }: Block): AgentEvent[] {
    return isCompaction(metadata)
      ? []
      : [{ type: 'delta', kind, key, text: '', details: this.shown.words(kind, id, metadata) }]
  }

  #grow(block: Block, text: string): AgentEvent[] {
    block.text += text
    if (!text || isCompaction(block.metadata)) return []
    // The journal keeps no blank text. That leaves a gap in the reply only for a provider that would miss it.
    if (block.metadata || this.#request.prefix !== undefined || text.trim()) block.index ??= this.#parts++
    return [{ type: 'delta', kind: block.type, key: block.key, text }]
  }

  #close({ type, id, key, text, index, metadata, citations }: Block): AgentEvent[] {
    this.#blocks.delete(key)
    const { target, prefix } = this.#request
    const reply = this.#reply
    if (isCompaction(metadata)) {
      if (!text.trim()) return []
      this.#request.prefix &&= digestOf(text)
      return [{ type: 'compaction', summary: text, providerData: this.#data({ metadata }) }]
    }
    const details = this.shown.words(type, id, metadata, citations)
    if (text || type === 'thinking')
      this.said.add({ type: type === 'text' ? type : 'reasoning', text, providerOptions: metadata })
    if (type === 'text') return [{ type, key, text, reply, details, providerData: this.#data({ index, metadata }) }]
    const seal = signatureIn(metadata)
    if (seal) this.bindings.set(seal, { setup: target.setup, prefix })
    const signature = metadata?.anthropic?.signature as string | undefined
    return [{ type, key, text, reply, signature, details, providerData: this.#data({ index, metadata, prefix }) }]
  }

  #call(part: PartOf<'tool-call'>): AgentEvent {
    const { toolCallId: key, toolName: name, providerExecuted: isProviderRun, providerMetadata: metadata } = part
    this.calls.set(key, part)
    this.#stepCalls.add(key)
    const names = isProviderRun ? { id: key, name } : isUsual(name) || part.invalid ? {} : { name }
    const providerData = this.#data({ index: this.#parts++, metadata, isProviderRun, ...names })
    const input = fieldsOf(part.input)
    this.said.add({
      type: 'tool-call',
      toolCallId: key,
      toolName: name,
      input,
      providerExecuted: isProviderRun,
      providerOptions: metadata,
    })
    const details = this.shown.call(part, this.#request.tools ?? this.tools)
    return { type: 'tool_call', key, name, input, reply: this.#reply, details, providerData }
  }

  #result(part: PartOf<'tool-result' | 'tool-error'>, output: Output): AgentEvent {
    const { toolCallId: key, providerMetadata: metadata } = part
    const { toolName, providerExecuted } = this.calls.get(key) ?? part
    this.calls.delete(key)
    this.said.addResult({ type: 'tool-result', toolCallId: key, toolName, output }, providerExecuted)
    const content = providerExecuted ? shownOf(output) : contentOf(output)
    const result = { type: 'tool_result', key, content, ...this.shown.result(part, content) } as const
    if (!providerExecuted) {
      const kept = keptOf(output)
      return { ...result, providerData: kept && this.#data({ output: kept }) }
    }
    // A history has a result beside its call, so one that came in a later reply can't be put back in its place.
    const given = { index: this.#parts++, metadata, output }
    const providerData = this.#stepCalls.has(key) ? this.#data(given) : undefined
    return { ...result, isError: part.type === 'tool-error', providerData }
  }

  #data(given: Partial<Given>): ReturnType<typeof providerDataOf> {
    return providerDataOf({ ...this.#request.target, ...given })
  }
}

/** A call's input is an object in the journal, also where the model wrote something else. */
export function fieldsOf(input: unknown): Fields {
  return Fields.safeParse(input).data ?? { input }
}

function keyOf({ type, id }: Words): string {
  return `${type.startsWith('text') ? 'text' : 'thinking'}-${id}`
}

function notice(text: string | undefined): AgentEvent[] {
  return text ? [{ type: 'notice', text }] : []
}

export function usageOf({ usage, response: { modelId: model } }: FinishedStep): AgentEvent {
  const { noCacheTokens, cacheReadTokens = 0, cacheWriteTokens = 0 } = usage.inputTokenDetails
  const inputTokens = noCacheTokens ?? Math.max(0, (usage.inputTokens ?? 0) - cacheReadTokens - cacheWriteTokens)
  return { type: 'usage', model, inputTokens, outputTokens: usage.outputTokens ?? 0, cacheReadTokens, cacheWriteTokens }
}
