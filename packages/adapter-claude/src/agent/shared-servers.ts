import { AsyncLocalStorage } from 'node:async_hooks'
import type { McpSdkServerConfigWithInstance, McpServerConfig } from '@anthropic-ai/claude-agent-sdk'

// An in-process MCP server takes one connection, and each open chat needs its own. So the chats share one.

type Server = McpSdkServerConfigWithInstance['instance']
type Id = string | number

/** The parts of a JSON-RPC message that decide where it goes. */
interface Message {
  jsonrpc: '2.0'
  id?: Id
  method?: string
  params?: { requestId?: Id }
}

interface Transport {
  start(): Promise<void>
  send(message: Message, options?: { relatedRequestId?: Id }): Promise<void>
  close(): Promise<void>
  onmessage?: (message: Message) => void
  onclose?: () => void
}

const CANCELLED = 'notifications/cancelled'
const shared = new WeakMap<Server, SharedServer>()

/** The same servers, of which those in this process can be given to any number of sessions at once. */
export function sharedServers(servers: Record<string, McpServerConfig> = {}): Record<string, McpServerConfig> {
  const entries = Object.entries(servers).map(([name, config]): [string, McpServerConfig] => {
    if (!('instance' in config)) return [name, config]
    if (!shared.has(config.instance)) shared.set(config.instance, new SharedServer(config.instance))
    return [name, { ...config, instance: shared.get(config.instance) as unknown as Server }]
  })
  return Object.fromEntries(entries)
}

/** Stands in for a server before the SDK, which only connects to it. Each answer goes to the chat that asked. */
class SharedServer {
  readonly #chats = new Set<Transport>()
  /** The chats' open requests, by the ids that the server knows them by. */
  readonly #requests = new Map<Id | undefined, { chat: Transport; id: Id }>()
  /** The chat whose request is being handled, for a tool that asks something without naming its call. */
  readonly #caller = new AsyncLocalStorage<Transport>()
  #lastId = 0
  #link?: { transport: Transport; connected: Promise<void> }

  constructor(private readonly server: Server) {}

  async connect(chat: Transport): Promise<void> {
    this.#chats.add(chat)
    chat.onmessage = (message) => this.#fromChat(chat, message)
    chat.onclose = () => this.#leave(chat)
    try {
      await (this.#link ??= this.#open()).connected
    } catch (error) {
      this.#leave(chat)
      throw error
    }
    await chat.start()
  }

  #open(): { transport: Transport; connected: Promise<void> } {
    const transport: Transport = {
      start: () => Promise.resolve(),
      send: (message, options) => this.#fromServer(message, options?.relatedRequestId),
      close: () => Promise.all([...this.#chats].map((chat) => chat.close())).then(() => {}),
    }
    return { transport, connected: this.server.connect(transport as Parameters<Server['connect']>[0]) }
  }

  /** Cancels the chat's calls. The last chat to leave frees the server. */
  #leave(chat: Transport): void {
    this.#cancel(chat)
    this.#chats.delete(chat)
    if (this.#chats.size > 0) return
    this.#link?.transport.onclose?.()
    this.#link = undefined
  }

  #fromChat(chat: Transport, message: Message): void {
    const { id, method, params } = message
    if (method === CANCELLED) return this.#cancel(chat, (open) => open === params?.requestId)
    const isRequest = method !== undefined && id !== undefined
    if (isRequest) this.#requests.set(++this.#lastId, { chat, id })
    this.#caller.run(chat, () =>
      this.#link?.transport.onmessage?.(isRequest ? { ...message, id: this.#lastId } : message),
    )
  }

  #cancel(chat: Transport, isMeant: (id: Id) => boolean = () => true): void {
    for (const [requestId, request] of this.#requests) {
      if (request.chat !== chat || !isMeant(request.id)) continue
      this.#requests.delete(requestId)
      this.#link?.transport.onmessage?.({ jsonrpc: '2.0', method: CANCELLED, params: { requestId } })
    }
  }

  async #fromServer(message: Message, related: Id | undefined): Promise<void> {
    const { id, method } = message
    if (method === undefined) {
      const request = this.#requests.get(id)
      this.#requests.delete(id)
      return request?.chat.send({ ...message, id: request.id })
    }
    const caller = this.#requests.get(related)?.chat ?? this.#caller.getStore()
    const chats = caller && !method.endsWith('/list_changed') ? [caller] : [...this.#chats]
    if (id !== undefined && chats.length !== 1)
      throw new Error(`${method} was sent outside a call, so it has no chat to go to`)
    await Promise.all(chats.map((chat) => chat.send(message)))
  }
}
