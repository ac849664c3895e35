import type { CanUseTool, OnElicitation, PermissionResult } from '@anthropic-ai/claude-agent-sdk'
import { elicitationPrompt, elicitationResult, emitAll, OpenPrompts } from '@inkfirst/adapter-kit'
import type { AgentContext, Answer, Fields, Prompt } from '@inkfirst/core'
import { approvalOf } from './approval.ts'
import { askReasonOf } from './ask-reason.ts'
import { questionsIn, withAnswers } from './questions.ts'
import type { ToolWatch } from './tool-watch.ts'

/** Claude Code's permission requests and its MCP servers' questions, from their prompt to their result. */
export class Prompts {
  readonly #open = new OpenPrompts()

  constructor(
    private readonly context: AgentContext,
    private readonly watch: ToolWatch,
    private readonly askRules: () => Promise<string[] | undefined>,
    /** A request can arrive before earlier messages are emitted, even its own tool call. This waits for them. */
    private readonly catchUp: () => Promise<void>,
  ) {}

  answer(key: string, answer: Answer): void {
    emitAll(this.context.sink, this.#open.answer(key, answer))
  }

  readonly canUseTool: CanUseTool = async (tool, input, details) => {
    const { signal, title, toolUseID: key } = details
    const { cwd } = this.context
    const { reason, needsPerson } = await askReasonOf(details, this.askRules)
    await this.catchUp()
    const questions = questionsIn(tool, input)
    if (questions) return resultOf(await this.#ask(key, questions, signal), input)

    const call = { tool, input, title, folder: this.watch.folderOf(key) }
    const shown = approvalOf(call, cwd)
    const scope = needsPerson ? undefined : shown.prompt.scope
    const isStale = (): boolean => approvalOf(call, cwd).stamp !== shown.stamp
    return resultOf(await this.#ask(key, { ...shown.prompt, reason, scope }, signal, isStale), shown.input)
  }

  readonly onElicitation: OnElicitation = async (request, { signal, requestId }) => {
    await this.catchUp()
    return elicitationResult(request, await this.#ask(requestId, elicitationPrompt(request), signal))
  }

  /** A request that Claude Code aborts counts as denied. */
  #ask(key: string, prompt: Prompt, signal: AbortSignal, isStale?: () => boolean): Promise<Answer> {
    const { sink } = this.context
    return new Promise((resolve) => {
      const request = { prompt, isStale, respond: (answer: Answer = { decision: 'deny' }) => resolve(answer) }
      if (signal.aborted) return request.respond()
      signal.addEventListener('abort', () =>
        emitAll(
          sink,
          this.#open.cancel((open) => open === request),
        ),
      )
      emitAll(sink, this.#open.open(key, request))
    })
  }
}

/**
 * The host remembers "Allow for the chat". Claude's own suggested rules are not used, since they would change the
 * user's settings.
 */
function resultOf(answer: Answer, input: Fields): PermissionResult {
  if (answer.decision === 'deny') return { behavior: 'deny', message: answer.reason || 'The user declined.' }
  return { behavior: 'allow', updatedInput: answer.decision === 'reply' ? withAnswers(input, answer.answers) : input }
}
