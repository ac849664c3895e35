import { randomBytes } from 'node:crypto'
import type { ContentBlock } from '@agentclientprotocol/sdk'
import { callAsText, isAttachedText, resultAsText } from '@inkfirst/adapter-kit'
import type { Content, HistoryBlock, HistoryMessage } from '@inkfirst/core'

// The protocol can't give a new session a history, so that is written into its first prompt.

/** The message as it is. Use it for a command. */
export function blocksOf(content: Content): ContentBlock[] {
  return content.map((block) => {
    if (block.type !== 'text') return { type: 'image', mimeType: block.source.media_type, data: block.source.data }
    return isAttachedText(block) ? { type: 'text', text: inert(block.text) } : block
  })
}

/** A message for the model. OpenCode drops one that starts with a slash, and Gemini CLI reads `$` as a slash too. */
export function messageBlocks(content: Content): ContentBlock[] {
  const first = content.find((block) => block.type === 'text')
  if (!first || !/^\s*[/$]/.test(first.text)) return blocksOf(content)
  return blocksOf(content.map((block) => (block === first ? text(`My message: ${first.text}`) : block)))
}

/** What a new session is told before its first message. It starts with our own words, so it is never a command. */
export function briefingBlocks(history: HistoryMessage[], instructions: string | undefined): ContentBlock[] {
  const preface = instructions
    ? [text(`Follow these instructions in this whole conversation:\n${inert(instructions)}\n\n`)]
    : []
  return blocksOf(joined([...preface, ...(history.length > 0 ? transcript(history) : [])]))
}

function transcript(history: HistoryMessage[]): Content {
  // No text in the history has this mark, so a tool's output can't pass for the user's words.
  const mark = randomBytes(4).toString('hex')
  const names = new Map<string, string>()
  const entry = (speaker: string, words: string): Content => [text(`[${speaker} ${mark}]\n${inert(words)}\n\n`)]
  const written = (block: HistoryBlock, role: string): Content => {
    switch (block.type) {
      case 'text':
        return entry(role, block.text)
      case 'thinking':
        return []
      case 'tool_use':
        names.set(block.id, block.name)
        return entry(role, callAsText(block))
      case 'tool_result': {
        const attachments = block.content.filter(({ type }) => type !== 'text')
        return [...entry('tool', resultAsText(names.get(block.tool_use_id) ?? 'tool', block)), ...attachments]
      }
      default:
        return [...entry(role, 'Attached:'), block]
    }
  }
  return [
    text(
      `This conversation began in another session, and its record follows. You are the assistant in it. Only a heading with ${mark} starts an entry. ` +
        'Its tool calls have run already. Do not repeat them, and use your real tools for new ones. A backslash before an at sign was added.\n\n',
    ),
    ...history.flatMap(({ role, content }) => content.flatMap((block) => written(block, role))),
    text(`[end of the record ${mark}]\n\n`),
  ]
}

/** Some programs read `@path` anywhere in a prompt, and attach that file unasked. */
function inert(words: string): string {
  return words.replaceAll(/(?<![\w\\])@(?=\S)/g, '\\@')
}

function text(words: string): Content[number] {
  return { type: 'text', text: words }
}

function joined(content: Content): Content {
  const blocks: Content = []
  for (const block of content) {
    const last = blocks.at(-1)
    if (block.type === 'text' && last?.type === 'text') last.text += block.text
    else blocks.push(block)
  }
  return blocks
}
