import type { HookCallback, HookJSONOutput, Options, Settings } from '@anthropic-ai/claude-agent-sdk'
import { mergeHooks } from './options.ts'

const DEFERRED = "A hook deferred this call, which a chat can't do. It can allow the call, deny it or ask."

/**
 * An app can let calls run without a prompt, by a rule or a hook. So that the journal has that leave too, the chat gets a
 * notice of it before the first such call in a session.
 */
export class AppLeave {
  readonly #told = new Set<string>()

  /** `tell` resolves once the host has the notice. */
  constructor(
    private readonly options: Options,
    private readonly tell: (text: string) => Promise<void>,
  ) {}

  /** The app's own hooks, watched, and one that watches its rules. */
  get hooks(): Options['hooks'] {
    const { PreToolUse, PermissionRequest, ...others } = this.options.hooks ?? {}
    const watched = (matchers: typeof PreToolUse = []): typeof matchers =>
      matchers.map((matcher) => ({ ...matcher, hooks: matcher.hooks.map((hook) => this.#watched(hook)) }))
    return mergeHooks(
      { ...others, PreToolUse: watched(PreToolUse), PermissionRequest: watched(PermissionRequest) },
      { PreToolUse: this.#rules.length > 0 ? [{ hooks: [this.#beforeTool] }] : [] },
    )
  }

  get #rules(): string[] {
    const { allowedTools = [], managedSettings } = this.options
    const settings = this.options.settings as Settings
    const { enabled, autoAllowBashIfSandboxed = true } = { ...settings.sandbox, ...this.options.sandbox }
    return [
      ...allowedTools,
      ...[settings, managedSettings].flatMap((source) => source?.permissions?.allow ?? []),
      ...(enabled && autoAllowBashIfSandboxed ? ['Bash(in the sandbox)'] : []),
    ]
  }

  readonly #beforeTool: HookCallback = () =>
    this.#once(`This app lets Claude Code use these without asking: ${this.#rules.join(', ')}.`).then(() => ({}))

  #watched(hook: HookCallback): HookCallback {
    return async (input, ...rest) => {
      const output = await hook(input, ...rest)
      const decision = decisionIn(output)
      if (decision === 'allow' && 'tool_name' in input)
        await this.#once(`A hook of this app lets Claude Code use ${input.tool_name} without asking.`)
      // A deferred call would run by itself when the session is resumed.
      return decision === 'defer' ? { decision: 'block', reason: DEFERRED } : output
    }
  }

  async #once(text: string): Promise<void> {
    if (this.#told.has(text)) return
    this.#told.add(text)
    await this.tell(text)
  }
}

/** A hook in plain JavaScript may return nothing. */
function decisionIn(output: HookJSONOutput | undefined): string | undefined {
  if (!output || 'async' in output) return undefined
  const specific = output.hookSpecificOutput
  if (specific?.hookEventName === 'PermissionRequest') return specific.decision.behavior
  const decided = specific?.hookEventName === 'PreToolUse' ? specific.permissionDecision : undefined
  return decided ?? (output.decision === 'approve' ? 'allow' : undefined)
}
