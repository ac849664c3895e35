import { type Attachment, type Content, fitMessage, InkfirstError, type ModelLimits } from '@inkfirst/core'

// A message as Codex takes it.

/** What a turn or a steer gives the model. */
export interface Message {
  clientUserMessageId?: string
  input: object[]
}

export const COMPACT = '/compact'

export function isCompact(text: string): boolean {
  return text.trim() === COMPACT
}

/** The `input` of a turn, and a notice if that is less than the message. */
export function turnInput(message: Content, limits: ModelLimits): { input: object[]; notice?: string } {
  if (hasDocument(message)) {
    const advice = "Put the file in the chat's folder and name it in the message."
    throw new InkfirstError('unsupported', `Codex takes no attachment but images. ${advice}`)
  }
  const { content, notice } = fitMessage(message, limits)
  const input = content.map((block) => (block.type === 'text' ? block : { type: 'image', url: dataUrl(block) }))
  return { input, notice }
}

/** The same, but only if the model can take all of the message. */
export function wholeInput(message: Content, limits: ModelLimits): object[] | undefined {
  const { input, notice } = hasDocument(message) ? {} : turnInput(message, limits)
  return notice ? undefined : input
}

function hasDocument(message: Content): boolean {
  return message.some(({ type }) => type === 'document')
}

export function dataUrl({ source }: Attachment): string {
  return `data:${source.media_type};base64,${source.data}`
}
