import { hasCode, InkfirstError } from '@inkfirst/core'
import { parseJson } from '@inkfirst/core/internal'

export interface GuardOptions {
  /** The host names that requests may be addressed to. Default: the loopback names. */
  hosts?: string[]
  /** Other origins whose pages may call the route. It adds no CORS headers for them. */
  origins?: string[]
  /** Default 48 MiB: the largest message, and room for its JSON. */
  maxBodyBytes?: number
}

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]']

export class Refusal extends Error {
  constructor(
    readonly code: 'unauthorized' | 'forbidden',
    message: string,
  ) {
    super(message)
  }
}

/** Keeps out other sites, also one whose name was pointed at this machine. */
export function checkSite({ headers, url }: Request, { hosts = LOOPBACK, origins = [] }: GuardOptions): void {
  const host = (headers.get('host') ?? new URL(url).host).toLowerCase()
  if (!hosts.includes(host.replace(/:\d+$/, '')))
    throw new Refusal('forbidden', `Requests for the host "${host}" are refused. The route's \`hosts\` can allow it`)
  const origin = headers.get('origin')
  // A link or a script tag sends no origin.
  const isAllowed =
    origin === null
      ? !['cross-site', 'same-site'].includes(headers.get('sec-fetch-site') ?? '')
      : [...origins, `http://${host}`, `https://${host}`].includes(origin)
  if (!isAllowed) throw new Refusal('forbidden', 'Requests from other sites are refused')
}

export async function readBody(request: Request, { maxBodyBytes = 48 * 1024 * 1024 }: GuardOptions): Promise<unknown> {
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
  try {
    return parseJson(text, { maxValues: 100_000, refuseDeep: true })
  } catch (cause) {
    if (hasCode(cause, 'too_large')) throw cause
    throw new InkfirstError('invalid_input', 'The body is not JSON', { cause })
  }
}
