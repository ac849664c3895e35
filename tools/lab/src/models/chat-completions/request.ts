import { estimateTokens } from '../size.ts'

export interface Part {
  type: string
  text?: string
  image_url?: { url: string }
}

export interface ToolCall {
  id: string
  type: 'function'
  function: { name: string; arguments: string }
}

export interface Message {
  role: string
  content?: string | Part[] | null
  reasoning_content?: string
  refusal?: string
  tool_calls?: ToolCall[]
  tool_call_id?: string
}

export interface Body {
  model: string
  stream?: boolean
  tools?: { function: { name: string } }[]
  messages: Message[]
}

export const partsOf = ({ content }: Message): Part[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? [])

export const tokensOf = (body: Body): number => estimateTokens(body.tools, body.messages)
