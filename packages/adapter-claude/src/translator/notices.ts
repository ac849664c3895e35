import type { AgentEvent } from '@inkfirst/core'
import type { MessageOf } from './messages.ts'

/** A hook that exits with this code means to block, and what it blocked says why. */
const BLOCKING_EXIT = 2
const SERVER_TROUBLES = new Map([
  ['failed', 'could not be reached'],
  ['needs-auth', 'needs a sign-in'],
])

/** Turns what Claude Code reports outside the conversation into notices and hints. */
export class Notices {
  readonly #told = new Set<string>()
  #fallback?: MessageOf<'system'>

  system(message: MessageOf<'system'>): AgentEvent[] {
    const { content, error, name } = message
    switch (message.subtype) {
      case 'init':
        return troublesAtStart(message).flatMap((text) => this.#once(text))
      case 'model_fallback':
        this.#fallback = message
        return []
      case 'model_refusal_fallback':
        return fellBack(message)
      case 'model_refusal_no_fallback':
        return notice(content)
      case 'permission_denied':
        return notice(`Claude Code denied ${message.tool_name ?? 'a tool'} without asking. ${denialReason(message)}`)
      case 'hook_response':
        if (message.outcome !== 'error' || message.exit_code === BLOCKING_EXIT) return []
        return this.#once(`The ${message.hook_name} hook failed. ${message.stderr || message.output || ''}`)
      case 'notification':
        return message.priority === 'high' || message.priority === 'immediate' ? this.#once(message.text) : []
      case 'plugin_install':
        return message.status === 'failed' ? notice(`The plugin ${name} could not be installed. ${error ?? ''}`) : []
      case 'memory_recall':
        return notice(
          message.memories && `Recalled from memory: ${message.memories.map(({ path }) => path).join(', ')}`,
        )
      case 'session_writes_lost':
        return this.#once('Claude Code could not save its own files, because its disk or quota is full.')
      default:
        return []
    }
  }

  signIn({ error, output, isAuthenticating }: MessageOf<'auth_status'>): AgentEvent[] {
    return this.#once(error ?? (isAuthenticating ? output?.at(-1) : undefined))
  }

  usageLimit({ rate_limit_info: { status } }: MessageOf<'rate_limit_event'>): AgentEvent[] {
    return status === 'allowed_warning' ? this.#once('The account is close to its usage limit.') : []
  }

  /** After an API error Claude Code tries other models in turn. The user is told only if one of them answers. */
  takeFallback(): AgentEvent[] {
    const fallback = this.#fallback
    this.#fallback = undefined
    return fallback ? fellBack(fallback) : []
  }

  #once(text: string | undefined): AgentEvent[] {
    if (text === undefined || this.#told.has(text)) return []
    this.#told.add(text)
    return notice(text)
  }
}

function notice(text: string | undefined): AgentEvent[] {
  return text?.trim() ? [{ type: 'notice', text: text.trim() }] : []
}

function troublesAtStart({ mcp_servers: servers = [], plugin_errors: errors = [] }: MessageOf<'system'>): string[] {
  return [
    ...servers.flatMap(({ name, status = '' }) => {
      const trouble = SERVER_TROUBLES.get(status)
      return trouble ? `The MCP server ${name} ${trouble}, so its tools are missing.` : []
    }),
    // A plugin that did not load at all has no name yet.
    ...errors.map(({ plugin, path, message = '' }) => `The plugin ${path ?? plugin} has an error. ${message}`),
  ]
}

function fellBack({ content, fallback_model: model, scope }: MessageOf<'system'>): AgentEvent[] {
  const inForce: AgentEvent[] = model && scope !== 'local' ? [{ type: 'in_force', model }] : []
  return [...notice(content || `The reply comes from ${model ?? 'another model'} instead.`), ...inForce]
}

function denialReason({ decision_reason: reason, decision_reason_type: type }: MessageOf<'system'>): string {
  if (reason) return reason
  if (type === 'mode') return 'The permission mode does not allow it.'
  return type === 'rule' || type === 'subcommandResults' ? 'A rule in the settings forbids it.' : ''
}
