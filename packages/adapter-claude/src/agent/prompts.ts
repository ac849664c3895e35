import type { CanUseTool, OnElicitation, PermissionResult } from '@anthropic-ai/claude-agent-sdk'
import type { AgentContext, Answer, Fields, Prompt } from '@inkfirst/core'
import { deferred, elicitationPrompt, elicitationResult } from '@inkfirst/core/internal'
import { STALE_APPROVAL } from '@inkfirst/core/internal/node'
import { approvalOf } from './approval.ts'
import { insistenceOf } from './insistence.ts'
import { questionsIn, withAnswers } from './questions.ts'
import type { ToolWatch } from './tool-watch.ts'

/** Claude Code's requests for leave and its MCP servers' questions, from their prompt to their result. */
export class Prompts {
  readonly #open = new Map<string, (answer: Answer) => void>()

  constructor(
    private readonly context: AgentContext,
    private readonly watch: ToolWatch,
    private readonly askRules: () => Promise<string[] | undefined>,
    /** A request overtakes the messages before it, the tool call among them. This waits until those are emitted. */
    private readonly catchUp: () => Promise<void>,
  ) {}

  answer(key: string, answer: Answer): void {
    this.#open.get(key)?.(answer)
  }

  readonly canUseTool: CanUseTool = async (tool, input, details) => {
    const { signal, title, toolUseID: key } = details
    const { cwd } = this.context
    const { reason, needsPerson } = await insistenceOf(details, this.askRules)
    await this.catchUp()
    const questions = questionsIn(tool, input)
    if (questions) return resultOf(await this.#ask(key, questions, signal), input)

    const call = { tool, input, title, folder: this.watch.folderOf(key) }
    const shown = approvalOf(call, cwd)
    const scope = needsPerson ? undefined : shown.prompt.scope
    const answer = await this.#ask(key, { ...shown.prompt, reason, scope }, signal)
    if (answer.decision === 'allow' && approvalOf(call, cwd).stamp !== shown.stamp) {
      return { behavior: 'deny', message: STALE_APPROVAL }
    }
    return resultOf(answer, shown.input)
  }

  readonly onElicitation: OnElicitation = async (request, { signal, requestId }) => {
    await this.catchUp()
    return elicitationResult(request, await this.#ask(requestId, elicitationPrompt(request), signal))
  }

  async #ask(key: string, prompt: Prompt, signal: AbortSignal): Promise<Answer> {
    if (signal.aborted) return { decision: 'deny' }
    const { sink } = this.context
    const answer = deferred<Answer>()
    const cancel = (): void => {
      sink.emit({ type: 'prompt_cancelled', key })
      answer.resolve({ decision: 'deny' })
    }
    signal.addEventListener('abort', cancel)
    this.#open.set(key, answer.resolve)
    sink.emit({ type: 'prompt', key, prompt })
    const given = await answer.promise
    signal.removeEventListener('abort', cancel)
    this.#open.delete(key)
    return given
  }
}

/** "For the chat" is the host's to remember. Claude's own suggestions would write it into the user's settings. */
function resultOf(answer: Answer, input: Fields): PermissionResult {
  if (answer.decision === 'deny') return { behavior: 'deny', message: answer.reason || 'The user declined.' }
  return { behavior: 'allow', updatedInput: answer.decision === 'reply' ? withAnswers(input, answer.answers) : input }
}
