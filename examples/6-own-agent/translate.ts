import { maybeFlag } from '@inkfirst/adapter-kit'
import { type AgentEvent, textContent } from '@inkfirst/core'
import { z } from 'zod'

/** What the program says. */
export const Message = z.discriminatedUnion('type', [
  z.object({ type: z.literal('ready') }),
  z.object({ type: z.literal('started'), id: z.string() }),
  z.object({ type: z.literal(['word', 'said']), text: z.string() }),
  z.object({ type: z.literal('write'), id: z.string(), path: z.string(), text: z.string() }),
  z.object({ type: z.literal('result'), id: z.string(), ok: maybeFlag, text: z.string() }),
  z.object({ type: z.literal('ended'), stopped: maybeFlag }),
])
export type Message = z.infer<typeof Message>

export function translate(message: Message): AgentEvent[] {
  switch (message.type) {
    case 'ready':
      return []
    case 'started':
      return [{ type: 'turn_start' }, { type: 'accepted', send: message.id }]
    case 'word':
      return [{ type: 'delta', text: message.text }]
    case 'said':
      return [{ type: 'text', text: message.text }]
    case 'write':
      return [{ type: 'tool_call', key: message.id, name: 'write', input: { path: message.path, text: message.text } }]
    case 'result':
      return [{ type: 'tool_result', key: message.id, content: textContent(message.text), isError: !message.ok }]
    case 'ended':
      return [{ type: 'turn_end', outcome: message.stopped ? 'interrupted' : 'done' }]
  }
}
