import { InkfirstError } from '@inkfirst/core'
import { MAX_BODY_BYTES, requestJson, type SiteOptions } from '@inkfirst/core/internal/node'

export interface GuardOptions extends SiteOptions {
  /** Default 48 MiB: the largest message, and room for its JSON. */
  maxBodyBytes?: number
}

export async function readBody(request: Request, { maxBodyBytes = MAX_BODY_BYTES }: GuardOptions): Promise<unknown> {
  // No form can send this type.
  if (!/^application\/json\b/i.test(request.headers.get('content-type') ?? ''))
    throw new InkfirstError('invalid_input', 'The body must be application/json')
  const decoder = new TextDecoder()
  let [text, bytes] = ['', 0]
  for await (const chunk of request.body ?? []) {
    if ((bytes += chunk.length) > maxBodyBytes)
      throw new InkfirstError('too_large', `A request body can be at most ${maxBodyBytes} bytes`)
    text += decoder.decode(chunk, { stream: true })
  }
  return requestJson(text, 'The body')
}
