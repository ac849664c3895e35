import { type Attachment, type Content, fitMessage, InkfirstError, type ModelLimits } from '@inkfirst/core'

// A message as Codex takes it.

export function isCompact(text: string): boolean {
  return text.trim() === '/compact'
}

/** The `input` of a turn, and a notice if that is less than the message. */
export function turnInput(message: Content, limits: ModelLimits): { input: object[]; notice?: string } {
  if (message.some(({ type }) => type === 'document')) {
    const advice = "Put the file in the chat's folder and name it in the message."
    throw new InkfirstError('unsupported', `Codex takes no attachment but images. ${advice}`)
  }
  const { content, notice } = fitMessage(message, limits)
  const input = content.map((block) => (block.type === 'text' ? block : { type: 'image', url: dataUrl(block) }))
  return { input, notice }
}

export function dataUrl({ source }: Attachment): string {
  return `data:${source.media_type};base64,${source.data}`
}
