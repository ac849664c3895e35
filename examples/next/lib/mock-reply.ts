import type { MockLanguageModelV3 } from 'ai/test'

export type Prompt = Parameters<MockLanguageModelV3['doStream']>[0]['prompt']
type Message = Prompt[number]
type Reply = string | { tool: string; input: object }

const HELP = `I am a mock model, because \`ANTHROPIC_API_KEY\` is not set. Try one of these:

- **Email the team**, for a tool that needs your approval.
- **What time is it?**, for a tool that runs in your browser.
- **Count to 500**, and reload the page or restart the server meanwhile.`

/** What the mock model says, or the tool that it calls. */
export function mockReply(prompt: Prompt): Reply {
  const last = prompt.at(-1)!
  if (last.role === 'tool') return aboutResults(last)

  const asked = textOf(last)
  if (asked.includes('Your reply was interrupted')) return restOfReply(prompt.slice(0, -1))
  const files = last.role === 'user' ? last.content.filter((part) => part.type === 'file') : []
  if (files.length > 0) return `I got your ${files.map(({ mediaType }) => mediaType).join(' and ')}.`
  if (/\bemail\b/i.test(asked))
    return { tool: 'sendEmail', input: { to: 'team@example.com', subject: 'Hello', text: 'The release is ready.' } }
  if (/\btime\b/i.test(asked)) return { tool: 'getLocalTime', input: {} }
  const count = Number(/count to (\d{1,4})/i.exec(asked)?.[1])
  return count ? Array.from({ length: count }, (_, index) => index + 1).join(' ') : HELP
}

export function textOf(message: Message | undefined): string {
  if (typeof message?.content !== 'object') return message?.content ?? ''
  return message.content.map((part) => (part.type === 'text' ? part.text : '')).join('')
}

function aboutResults({ content }: Message & { role: 'tool' }): string {
  const results = content.filter((part) => part.type === 'tool-result')
  const said = results.map(({ output }) =>
    output.type === 'json' ? `The tool gave \`${JSON.stringify(output.value)}\`.` : 'The tool did not run.',
  )
  return said.join(' ')
}

/** After a handover, the host asks the model to go on from where the last server stopped. */
function restOfReply(prompt: Prompt): Reply {
  const whole = mockReply(prompt.slice(0, prompt.findLastIndex(({ role }) => role !== 'assistant') + 1))
  const last = prompt.at(-1)
  return typeof whole === 'string' && last?.role === 'assistant' ? whole.slice(textOf(last).length) : whole
}
