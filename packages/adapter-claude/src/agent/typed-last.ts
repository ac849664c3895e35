import { isAttachedText } from '@inkfirst/adapter-kit'
import { type Content, textContent } from '@inkfirst/core'

/**
 * Claude Code takes a message's last text for what the user typed, and reads each `@path` in it with no approval. So a
 * text file's content must never be that text.
 */
export function withTypedLast(content: Content): Content {
  const files = content.filter(isAttachedText)
  if (files.length === 0) return content
  const others = content.filter((block) => !isAttachedText(block))
  const hasTyped = others.some(({ type }) => type === 'text')
  return [...files, ...others, ...(hasTyped ? [] : textContent('[The message has only these files.]'))]
}
