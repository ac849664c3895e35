import type { ApiError } from '../dialect.ts'
import { estimateTokens } from '../size.ts'

export interface Part {
  type: string
  text?: string
  image_url?: string
  file_data?: string
  filename?: string
}

export interface Item {
  type: string
  id?: string
  role?: string
  phase?: string
  name?: string
  call_id?: string
  arguments?: unknown
  content?: string | Part[]
  summary?: Part[]
  output?: string | Part[]
  encrypted_content?: string
}

export interface Body {
  model: string
  stream?: boolean
  store?: boolean
  include?: string[]
  instructions?: string
  tools?: { name?: string }[]
  input?: string | Item[]
}

/** An item that a reply gave with `store` on, and the items that the API ties it to. */
export interface Stored {
  item: Item
  reasoningId?: string
  followerId?: string
}

/** All servers share it, as one account's requests do. */
export const stored = new Map<string, Stored>()

/** A request's items, with each reference to a stored item replaced by that item. */
export function itemsOf({ input = [], store }: Body): Item[] {
  if (typeof input === 'string') return [{ type: 'message', role: 'user', content: input }]
  return input.map((item) => {
    const referenced = item.type === 'item_reference' && store !== false && stored.get(item.id!)
    return referenced ? referenced.item : { ...item, type: item.type ?? 'message' }
  })
}

export function partsOf(content: Item['content']): Part[] {
  if (typeof content === 'string') return [{ type: 'text', text: content }]
  return Array.isArray(content) ? content : []
}

export const tokensOf = (body: Body): number => estimateTokens(body.instructions, body.tools, itemsOf(body))

/** The input that a model takes. Newer models than GPT-4o take at least what Codex's own list of models gives them. */
export function realWindow(model: string): number {
  if (model.startsWith('gpt-4o')) return 128_000
  return /^gpt-6\.[12]-(sol|terra)/.test(model) ? 500_000 : 272_000
}

export function errorBody({ status, message, code, param }: ApiError): { error: object } {
  return {
    error: {
      message,
      type: status < 500 ? 'invalid_request_error' : 'server_error',
      param: param ?? null,
      code: code ?? null,
    },
  }
}
