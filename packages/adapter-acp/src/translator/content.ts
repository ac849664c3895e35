import type { ContentBlock, Diff, ToolCallContent } from '@agentclientprotocol/sdk'
import { unifiedDiff } from '@inkfirst/adapter-kit/diff'
import { type Content, textContent } from '@inkfirst/core'

/** A block as words. One that has none is named. */
export function wordsOf(block: ContentBlock): string {
  switch (block.type) {
    case 'text':
      return block.text
    case 'resource_link':
      return `[${block.name}](${block.uri})`
    case 'resource':
      return 'text' in block.resource ? block.resource.text : `[${block.resource.uri}]`
    default:
      return `[${block.mimeType}]`
  }
}

/** The texts and images among what a call has produced. */
export function contentIn(produced: ToolCallContent[]): Content {
  return produced.flatMap((each): Content => {
    if (each.type !== 'content') return []
    const block = each.content
    if (block.type !== 'image') return textContent(wordsOf(block))
    return [{ type: 'image', source: { type: 'base64', media_type: block.mimeType, data: block.data } }]
  })
}

export function diffsIn(produced: ToolCallContent[]): Diff[] {
  return produced.filter((each) => each.type === 'diff')
}

export function diffText({ path, oldText, newText }: Diff): string {
  return unifiedDiff(typeof oldText === 'string' ? path : undefined, path, oldText ?? '', newText)
}
