import { type AgentEvent, textContent } from '@inkfirst/core'
import { Fields } from '@inkfirst/core/internal'
import {
  type FinishReason,
  generateId,
  type LanguageModelUsage,
  type ProviderMetadata,
  type TextStreamPart,
  type ToolSet,
  type TypedToolCall,
} from 'ai'
import { describeToolError } from './describe-error.ts'
import { resultContent } from './tool-output.ts'

type Part = TextStreamPart<ToolSet>
type Block = { type: 'text' | 'thinking'; key: string; text: string; signature?: string }

const CUT_SHORT: Partial<Record<FinishReason, string>> = {
  length: "The reply was cut off at the model's output limit.",
  'content-filter': "The reply was cut off by the provider's content filter.",
}

/** Turns the stream parts of one turn into agent events. */
export class Translator {
  /** The calls that have no result yet. */
  readonly calls = new Map<string, TypedToolCall<ToolSet>>()
  readonly #blocks = new Map<string, Block>()
  readonly #sources = new Set<string>()
  #reply?: string

  constructor(private readonly tools?: ToolSet) {}

  async translate(part: Part): Promise<AgentEvent[]> {
    switch (part.type) {
      case 'start-step':
        this.#reply = `msg_${generateId()}`
        return []
      case 'text-delta':
      case 'reasoning-delta': {
        const block = this.#block(part)
        block.text += part.text
        return part.text ? [{ type: 'delta', kind: block.type, key: block.key, text: part.text }] : []
      }
      case 'text-end':
      case 'reasoning-end':
        return [this.#close(this.#block(part))]
      case 'tool-call': {
        const { toolCallId: key, toolName: name } = part
        this.calls.set(key, part)
        return [{ type: 'tool_call', key, name, input: fieldsOf(part.input), reply: this.#reply }]
      }
      case 'tool-result':
        if (part.preliminary) return []
        this.calls.delete(part.toolCallId)
        return [{ type: 'tool_result', key: part.toolCallId, content: await resultContent(part, this.tools) }]
      case 'tool-error':
        return this.fail(part.toolCallId, describeToolError(part.error))
      case 'tool-output-denied':
        return this.fail(part.toolCallId, 'The call was denied.')
      case 'source':
        return this.#source([part.title, 'url' in part ? part.url : part.filename].filter(Boolean).join(' '))
      case 'file':
        return notice(`The model made a file of type ${part.file.mediaType}, which the chat does not keep.`)
      case 'finish-step':
        return [
          ...[...this.#blocks.values()].map((block) => this.#close(block)),
          usageOf(part.usage, part.response.modelId),
          ...notice(CUT_SHORT[part.finishReason]),
        ]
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
    const block = this.#blocks.get(key) ?? { type, key, text: '' }
    const signature = part.providerMetadata?.anthropic?.signature
    if (typeof signature === 'string') block.signature = signature
    this.#blocks.set(key, block)
    return block
  }

  #close(block: Block): AgentEvent {
    this.#blocks.delete(block.key)
    return { ...block, reply: this.#reply }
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

function usageOf(usage: LanguageModelUsage, model: string): AgentEvent {
  const { noCacheTokens, cacheReadTokens = 0, cacheWriteTokens = 0 } = usage.inputTokenDetails
  const inputTokens = noCacheTokens ?? Math.max(0, (usage.inputTokens ?? 0) - cacheReadTokens - cacheWriteTokens)
  return { type: 'usage', model, inputTokens, outputTokens: usage.outputTokens ?? 0, cacheReadTokens, cacheWriteTokens }
}
