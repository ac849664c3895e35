import { PassThrough } from 'node:stream'
import type { Options, Query, SDKUserMessage, Settings } from '@anthropic-ai/claude-agent-sdk'
import { type Program, startProgram } from '@inkfirst/adapter-kit/program'
import { type Content, hasCode, InkfirstError } from '@inkfirst/core'

export type Sdk = Pick<typeof import('@anthropic-ai/claude-agent-sdk'), 'query'>

export async function loadSdk(): Promise<Sdk> {
  try {
    return await import('@anthropic-ai/claude-agent-sdk')
  } catch (cause) {
    if (!hasCode(cause, 'ERR_MODULE_NOT_FOUND')) throw cause
    const message = 'The Claude Agent SDK is not installed. Run `npm install @anthropic-ai/claude-agent-sdk`.'
    throw new InkfirstError('agent_failed', message, { cause })
  }
}

/** For a process that is only asked something: it runs no hooks or MCP servers, and keeps no transcript. */
export function bare(options: Options): Options {
  const settings = { ...(options.settings as Settings), disableAllHooks: true }
  return { ...options, settings, hooks: undefined, mcpServers: undefined, strictMcpConfig: true, persistSession: false }
}

/** One Claude Code process, driven through the SDK with streaming input. */
export class Connection {
  readonly query: Query
  readonly #input = new PassThrough({ objectMode: true })
  #program?: Program

  constructor(sdk: Sdk, options: Options) {
    this.query = sdk.query({
      prompt: this.#input,
      options: {
        ...options,
        // On the command line, other users of the machine could read an MCP server's secrets.
        mcpServersDelivery: 'initialize',
        settingsDelivery: 'initialize',
        spawnClaudeCodeProcess: ({ command, args, cwd, env }) => {
          const { child } = (this.#program = startProgram(command, args, { cwd, env }))
          // The SDK reads this stream only of a process that it spawned itself.
          if (options.stderr) child.stderr.on('data', options.stderr)
          return child
        },
      },
    })
  }

  send(uuid: string, content: Content, priority?: SDKUserMessage['priority']): void {
    this.#input.write({ type: 'user', uuid, parent_tool_use_id: null, message: { role: 'user', content }, priority })
  }

  async noteChildren(): Promise<void> {
    await this.#program?.noteChildren()
  }

  /** Resolves once it and its commands are gone, with how it ended. */
  async end(): Promise<string> {
    this.#program?.kill()
    const how = await this.#program?.ended
    this.#input.end()
    this.query.close()
    return `Claude Code ${how ?? 'did not start.'}`
  }
}
