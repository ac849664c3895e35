import { REPORTED, type Rule } from '../dialect.ts'
import { imageFaults, invalid, lengthFaults, missing, nameFaults } from '../openai/fields.ts'
import { realWindow } from '../openai/request.ts'
import { type Body, partsOf, tokensOf } from './request.ts'

const EMPTY_ARRAY = 'empty array. Expected an array with minimum length 1, but got an empty array instead.'

/** OpenAI's rules, which the providers that copy its API mostly share. */
export const rules: Rule<Body>[] = [
  {
    name: 'empty-content',
    source: REPORTED,
    *faults({ messages }) {
      if (!messages?.length) yield invalid('messages', EMPTY_ARRAY, 'empty_array')
      for (const [index, { content, tool_calls }] of messages.entries()) {
        if (tool_calls?.length === 0) yield invalid(`messages[${index}].tool_calls`, EMPTY_ARRAY, 'empty_array')
        if (content == null && !tool_calls)
          yield {
            param: `messages.[${index}].content`,
            message: "Invalid value for 'content': expected a string, got null.",
          }
      }
    },
  },
  {
    name: 'call-fields',
    source: REPORTED,
    *faults({ messages, tools = [] }) {
      for (const [index, tool] of tools.entries())
        yield* nameFaults(`tools[${index}].function.name`, tool.function.name)
      for (const [index, { tool_calls }] of messages.entries())
        for (const [at, call] of (tool_calls ?? []).entries()) {
          const path = `messages[${index}].tool_calls[${at}]`
          yield* lengthFaults(`${path}.id`, call.id, 40)
          yield* nameFaults(`${path}.function.name`, call.function.name)
          if (typeof call.function.arguments !== 'string') yield missing(`${path}.function.arguments`)
        }
    },
  },
  {
    name: 'result-without-call',
    source: REPORTED,
    *faults({ messages }) {
      let calls: string[] = []
      for (const [index, { role, tool_calls, tool_call_id = '' }] of messages.entries()) {
        if (role !== 'tool') calls = tool_calls?.map(({ id }) => id) ?? []
        else if (!calls.includes(tool_call_id))
          yield {
            param: `messages.[${index}].role`,
            message:
              "Invalid parameter: messages with role 'tool' must be a response to a preceeding message with 'tool_calls'.",
          }
      }
    },
  },
  {
    name: 'call-without-result',
    source: REPORTED,
    *faults({ messages }) {
      let open: string[] = []
      // The end of the list closes the last run of results, as any other message does.
      for (const message of [...messages, undefined]) {
        if (message?.role === 'tool') open = open.filter((id) => id !== message.tool_call_id)
        else if (open.length === 0) open = message?.tool_calls?.map(({ id }) => id) ?? []
        else
          yield {
            param: 'messages',
            message: `An assistant message with 'tool_calls' must be followed by tool messages responding to each 'tool_call_id'. The following tool_call_ids did not have response messages: ${open.join(', ')}`,
          }
      }
    },
  },
  {
    name: 'image',
    source: REPORTED,
    *faults({ messages }) {
      for (const [index, message] of messages.entries())
        for (const { url } of partsOf(message).flatMap((part) => part.image_url ?? [])) {
          if (message.role !== 'user')
            yield invalid(
              `messages[${index}]`,
              `Image URLs are only allowed for messages with role 'user', but this message with role '${message.role}' contains an image URL.`,
            )
          yield* imageFaults(url)
        }
    },
  },
  {
    name: 'context-window',
    source: REPORTED,
    *faults(body, { window = realWindow(body.model) }) {
      const tokens = tokensOf(body)
      const message = `This model's maximum context length is ${window} tokens. However, your messages resulted in ${tokens} tokens. Please reduce the length of the messages.`
      if (tokens > window) yield { code: 'context_length_exceeded', param: 'messages', message }
    },
  },
]

export const reasoningRule: Rule<Body> = {
  name: 'reasoning-content',
  source: "DeepSeek's own error, as its users have reported it",
  *faults({ messages }) {
    if (messages.some(({ tool_calls, reasoning_content }) => tool_calls && typeof reasoning_content !== 'string'))
      yield {
        code: 'invalid_request_error',
        message: 'The `reasoning_content` in the thinking mode must be passed back to the API.',
      }
  },
}
