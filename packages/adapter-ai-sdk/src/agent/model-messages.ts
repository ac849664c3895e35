import { callAsText, resultAsText } from '@inkfirst/adapter-kit'
import { type AssistantBlock, type Content, type HistoryMessage, textOf, type ToolResultBlock } from '@inkfirst/core'
import type { AssistantContent, FilePart, JSONValue, ModelMessage, TextPart, ToolResultPart } from 'ai'
import { type Binding, isStale, prefixAfter } from './binding.ts'
import { type Given, givenIn, isCompaction, signatureIn } from './given.ts'
import { asInstalled } from './output-files.ts'
import { bindsThinking, takesFilesInResults, type Target } from './target.ts'
import type { Output } from './tool-output.ts'

type AssistantPart = Exclude<AssistantContent, string>[number]
type Call = Extract<AssistantBlock, { type: 'tool_use' }>

/** A reply, with the results of its calls by id. A call that has only just been approved or denied has none. */
interface Reply {
  blocks: AssistantBlock[]
  results: Map<string, ToolResultBlock>
}

/**
 * A history as messages for one model. Its own provider's replies are given back exactly, or else in the neutral form
 * that every other reply gets. `bindings` gains those of the history's signed thinking.
 */
export function modelMessages(
  history: HistoryMessage[],
  target: Target,
  bindings: Map<string, Binding>,
): ModelMessage[] {
  const messages: ModelMessage[] = []
  const isBound = bindsThinking(target)
  let prefix = 0
  const add = (...more: ModelMessage[]): void => {
    for (const message of more.filter(({ content }) => content.length > 0)) {
      messages.push(message)
      if (isBound) prefix = prefixAfter(prefix, message)
    }
  }
  for (const [index, message] of history.entries()) {
    if (message.role === 'user') {
      add(...userMessages(message, target))
      continue
    }
    const next = history[index + 1]
    const results = next?.role === 'user' ? next.content.filter((block) => block.type === 'tool_result') : []
    const reply = { blocks: message.content, results: new Map(results.map((each) => [each.tool_use_id, each])) }
    for (const given of message.content.map(givenIn)) {
      const signature = signatureIn(given?.metadata)
      if (signature) bindings.set(signature, { setup: given?.setup, prefix: given?.prefix })
    }
    const exact = exactParts(reply, target)
    const fits = exact && !(isBound && isStale({ role: 'assistant', content: exact }, { ...target, prefix }, bindings))
    const parts = fits ? exact : (exact?.filter(({ type }) => type !== 'reasoning') ?? neutralParts(reply, target))
    add({ role: 'assistant', content: parts }, ...resultMessages(reply, target, exact !== undefined))
  }
  return messages
}

function userMessages(message: Extract<HistoryMessage, { role: 'user' }>, target: Target): ModelMessage[] {
  const said = message.content.filter((block) => block.type !== 'tool_result')
  const given = givenIn(message)
  if (given?.source !== target.source || !isCompaction(given.metadata))
    return [{ role: 'user', content: said.map(userPart) }]
  return [
    { role: 'user', content: [{ type: 'text', text: '[The conversation was compacted.]' }] },
    { role: 'assistant', content: [{ type: 'text', text: textOf(said), providerOptions: given.metadata }] },
  ]
}

function userPart(block: Content[number]): TextPart | FilePart {
  if (block.type === 'text') return block
  const { data, media_type: mediaType } = block.source
  return { type: 'file', data, mediaType }
}

/** The reply as this provider gave it, if it did, and if no part of it was lost or changed since. */
function exactParts({ blocks, results }: Reply, { source }: Target): AssistantPart[] | undefined {
  const parts: AssistantPart[] = []
  let count = 0
  const place = (given: Given | undefined, part: (given: Given) => AssistantPart): void => {
    count++
    if (given?.source === source && given.index !== undefined) parts[given.index] = part(given)
  }
  for (const block of blocks) {
    const given = givenIn(block)
    place(given, (own) => ({ ...assistantPart(block, own), providerOptions: own.metadata }) as AssistantPart)
    if (block.type !== 'tool_use' || !given?.isProviderRun) continue
    const result = results.get(block.id)
    if (result) place(givenIn(result), (own) => resultPart(block, result, given, own))
  }
  return parts.length === count && Object.keys(parts).length === count ? parts : undefined
}

/** Text and calls alone. Reasoning that needs no signature stays too, since some providers want it with its call. */
function neutralParts({ blocks, results }: Reply, { source }: Target): AssistantPart[] {
  return blocks.flatMap((block) => {
    const given = givenIn(block)
    if (block.type === 'thinking')
      return given?.source === source && !given.metadata && !given.custom ? assistantPart(block) : []
    if (block.type === 'text' || !given?.isProviderRun) return assistantPart(block)
    const result = results.get(block.id)
    if (!result) return assistantPart(block, given)
    return { type: 'text', text: `${callAsText(block)}\n${resultAsText(block.name, result)}` }
  })
}

function assistantPart(block: AssistantBlock, given?: Given): AssistantPart {
  if (block.type === 'text') return { type: 'text', text: block.text }
  if (given?.custom) return { type: 'custom', kind: given.custom } as never
  if (block.type === 'thinking') return { type: 'reasoning', text: block.thinking }
  return { type: 'tool-call', ...namesOf(block, given), input: block.input, providerExecuted: given?.isProviderRun }
}

function namesOf(call: Call, given?: Given): { toolCallId: string; toolName: string } {
  return { toolCallId: given?.id ?? call.id, toolName: given?.name ?? call.name }
}

/** The results of the tools that the app ran. */
function resultMessages({ blocks, results }: Reply, target: Target, isExact: boolean): ModelMessage[] {
  const files: Content = []
  const content = blocks.flatMap((call) => {
    const given = givenIn(call)
    if (call.type !== 'tool_use' || given?.isProviderRun || !results.has(call.id)) return []
    let result = results.get(call.id)!
    const own = isExact ? { ...givenIn(result), metadata: given?.metadata } : undefined
    if (!takesFilesInResults(target)) {
      files.push(...result.content.filter(({ type }) => type !== 'text'))
      const content = result.content.map((block) => (block.type === 'text' ? block : SEE_BELOW))
      result = { ...result, content }
    }
    return resultPart(call, result, isExact ? given : undefined, own)
  })
  return [
    { role: 'tool', content },
    { role: 'user', content: files.map(userPart) },
  ]
}

const SEE_BELOW = { type: 'text', text: '[The attachment is in the next message.]' } as const

function resultPart(call: Call, result: ToolResultBlock, given?: Given, own?: Partial<Given>): ToolResultPart {
  const output: Output | undefined =
    own?.output === 'json' ? { type: 'json', value: JSON.parse(textOf(result.content)) as JSONValue } : own?.output
  return {
    type: 'tool-result',
    ...namesOf(call, given),
    output: asInstalled(output ?? outputOf(result)),
    providerOptions: own?.metadata,
  }
}

function outputOf({ content, is_error: isError }: ToolResultBlock): Output {
  if (isError) return { type: 'error-text', value: textOf(content) }
  if (content.every((block) => block.type === 'text')) return { type: 'text', value: textOf(content) }
  const value = content.map((block) => {
    if (block.type === 'text') return block
    const file = { data: block.source.data, mediaType: block.source.media_type }
    return block.type === 'image' ? { type: 'image-data' as const, ...file } : { type: 'file-data' as const, ...file }
  })
  return { type: 'content', value }
}
