import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import type { Dialect, ModelServer } from './model-server.ts'
import type { ModelRequest } from './script.ts'
import { clearedEnv } from './scratch.ts'

interface Block {
  type: string
  text?: string
  thinking?: string
  name?: string
  content?: string | Block[]
}

const blocksOf = (content: Block['content'] = []): Block[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : content

/** Anthropic's Messages API. */
export const anthropic: Dialect = {
  path: '/v1/messages',

  read: (body) =>
    (body.messages as { role: 'user' | 'assistant' | 'system'; content: Block['content'] }[]).flatMap(
      ({ role, content }) =>
        blocksOf(content).map((block): ModelRequest['said'][number] => {
          if (block.type === 'tool_use') return { role: 'call', text: block.name! }
          if (block.type === 'tool_result')
            return {
              role: 'result',
              text: blocksOf(block.content)
                .map((part) => part.text)
                .join('\n'),
            }
          const text = (block.text ?? block.thinking ?? `[${block.type}]`).replace(/\n$/, '')
          return { role: /^<(system-reminder|local-command)/.test(text) ? 'system' : role, text }
        }),
    ),

  reply(send, { model }) {
    let index = 0
    let reason = 'end_turn'
    const usage = { input_tokens: 10, output_tokens: 1 }
    send('message_start', {
      message: { id: `msg_${randomUUID()}`, type: 'message', role: 'assistant', model, content: [], usage },
    })
    return {
      block(step, isFinished) {
        const start = (block: object): void => send('content_block_start', { index, content_block: block })
        const delta = (fields: object): void => send('content_block_delta', { index, delta: fields })
        if ('text' in step) {
          start({ type: 'text', text: '' })
          for (const text of step.text) delta({ type: 'text_delta', text })
        } else if ('thinking' in step) {
          start({ type: 'thinking', thinking: '' })
          for (const thinking of step.thinking) delta({ type: 'thinking_delta', thinking })
          if (isFinished) delta({ type: 'signature_delta', signature: 'scripted' })
        } else {
          reason = 'tool_use'
          start({ type: 'tool_use', id: `toolu_${randomUUID()}`, name: step.tool, input: {} })
          delta({ type: 'input_json_delta', partial_json: JSON.stringify(step.input) })
        }
        if (isFinished) send('content_block_stop', { index: index++ })
      },
      end() {
        send('message_delta', { delta: { stop_reason: reason }, usage: { output_tokens: 7 } })
        send('message_stop', {})
      },
    }
  },
}

/** A whole environment in which Claude Code talks to the scripted model and to nothing else. */
export function claudeEnv(home: string, model: Pick<ModelServer, 'url'>): Record<string, string> {
  return {
    ...clearedEnv(home),
    CLAUDE_CONFIG_DIR: join(home, 'claude'),
    ANTHROPIC_BASE_URL: model.url,
    ANTHROPIC_API_KEY: 'dummy',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    CLAUDE_CODE_MAX_RETRIES: '1',
  }
}
