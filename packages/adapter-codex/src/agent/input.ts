import { type Attachment, type Content, type HistoryMessage, InkfirstError } from '@inkfirst/core'

// A chat's content as Codex takes it.

export function isCompact(text: string): boolean {
  return text.trim() === '/compact'
}

/** The `input` of a turn. */
export function turnInput(content: Content): object[] {
  return content.map((block) => {
    if (block.type === 'image') return { type: 'image', url: dataUrl(block) }
    if (block.type === 'text') return block
    const advice = "Put the file in the chat's folder and name it in the message."
    throw new InkfirstError('unsupported', `Codex takes no attachment but images. ${advice}`)
  })
}

/** A history as items of the Responses API. Thinking is left out, since only its own model could use it. */
export function historyItems(history: HistoryMessage[]): object[] {
  return history.flatMap(({ role, content }): object[] => {
    if (role === 'user') {
      const results = content.filter((block) => block.type === 'tool_result')
      const said = content.filter((block) => block.type !== 'tool_result')
      return [
        ...results.map((result) => ({
          type: 'function_call_output',
          call_id: result.tool_use_id,
          output: result.content.length ? result.content.map(inputPart) : '',
        })),
        ...(said.length ? [{ type: 'message', role, content: said.map(inputPart) }] : []),
      ]
    }
    return content.flatMap((block) => {
      if (block.type === 'thinking') return []
      if (block.type === 'text') return { type: 'message', role, content: [{ type: 'output_text', text: block.text }] }
      // The API refuses other names.
      const name = block.name.replace(/[^\w-]/g, '_').slice(0, 64)
      return { type: 'function_call', call_id: block.id, name, arguments: JSON.stringify(block.input) }
    })
  })
}

function inputPart(block: Content[number]): object {
  if (block.type === 'image') return { type: 'input_image', image_url: dataUrl(block) }
  return { type: 'input_text', text: block.type === 'text' ? block.text : '[A document that Codex cannot read]' }
}

function dataUrl({ source }: Attachment): string {
  return `data:${source.media_type};base64,${source.data}`
}
