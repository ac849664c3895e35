import type {
  CreateElicitationRequest,
  CreateElicitationResponse,
  RequestPermissionRequest,
  RequestPermissionResponse,
} from '@agentclientprotocol/sdk'
import { elicitationPrompt, elicitationResult, OpenPrompts, type PromptRequest } from '@inkfirst/adapter-kit'
import type { AgentEvent, Answer } from '@inkfirst/core'
import type { Translator } from '../translator/translator.ts'
import { approvalOf } from './approval.ts'
import type { Launcher } from './launcher.ts'

export const CANCELLED: RequestPermissionResponse = { outcome: { outcome: 'cancelled' } }

/** What a program is waiting for a person to answer. */
export class Prompts {
  /** Why calls were denied. A reply to the program has no place for that, so it is sent as a message. */
  readonly reasons: string[] = []
  readonly #open = new OpenPrompts<PromptRequest & { key: string }>()
  readonly #keys = new Set<string>()

  constructor(
    private readonly launcher: Launcher,
    private readonly cwd: string,
    private readonly emit: (events: AgentEvent[]) => void,
  ) {}

  /** Only an option that holds once is ever chosen. The host keeps the grants, where the user can take them back. */
  async approve(
    request: RequestPermissionRequest,
    translator: Translator,
    signal: AbortSignal,
  ): Promise<RequestPermissionResponse> {
    const { label, profile } = this.launcher
    const { call, events } = translator.ask(request.toolCall)
    this.emit(events)
    const { prompt, stamp } = approvalOf(request, call, profile, this.cwd)
    const isStale = (): boolean => approvalOf(request, call, profile, this.cwd).stamp !== stamp
    const optionFor = (kind: string): string | undefined => request.options.find((each) => each.kind === kind)?.optionId

    let answer: Answer | undefined = { decision: 'deny' }
    if (optionFor('allow_once') !== undefined) answer = await this.#ask(call.id, { prompt, isStale }, signal)
    else
      this.emit([{ type: 'notice', text: `This call was denied, since ${label} gave no way to allow it only once.` }])
    if (!answer) return CANCELLED

    const isDenied = answer.decision !== 'allow'
    translator.calls.answered(call.id, { isDenied, diff: prompt.diff })
    if (answer.decision === 'deny' && answer.reason?.trim()) this.reasons.push(answer.reason)
    const optionId = optionFor(isDenied ? 'reject_once' : 'allow_once')
    return optionId === undefined ? CANCELLED : { outcome: { outcome: 'selected', optionId } }
  }

  async elicit(request: CreateElicitationRequest, signal: AbortSignal): Promise<CreateElicitationResponse> {
    const form = { ...request, serverName: this.launcher.label }
    const answer = await this.#ask('question', { prompt: elicitationPrompt(form) }, signal)
    return answer ? elicitationResult(form, answer) : { action: 'cancel' }
  }

  answer(key: string, answer: Answer): void {
    this.emit(this.#open.answer(key, answer))
  }

  /** Cancels the prompt that has this key, or by default all. */
  cancel(key?: string): void {
    this.emit(this.#open.cancel((request) => key === undefined || request.key === key))
  }

  /** Resolves with `undefined` if the prompt is cancelled. */
  #ask(wanted: string, request: Omit<PromptRequest, 'respond'>, signal: AbortSignal): Promise<Answer | undefined> {
    let key = wanted
    while (this.#keys.has(key)) key += '+'
    this.#keys.add(key)
    return new Promise((resolve) => {
      const withdraw = (): void => this.cancel(key)
      const respond = (answer: Answer | undefined): void => {
        this.#keys.delete(key)
        signal.removeEventListener('abort', withdraw)
        resolve(answer)
      }
      signal.addEventListener('abort', withdraw)
      this.emit(this.#open.open(key, { ...request, key, respond }))
    })
  }
}
