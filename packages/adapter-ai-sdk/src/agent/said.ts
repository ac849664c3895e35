import type { AssistantContent, ModelMessage, ToolApprovalResponse, ToolContent, ToolResultPart } from 'ai'
import { asInstalled } from './output-files.ts'

type AssistantPart = Exclude<AssistantContent, string>[number]

/** The messages that one call has added. A stream of `UIMessageChunk`s has no `response` that would give them. */
export class Said {
  readonly #steps: { reply: AssistantPart[]; results: ToolContent }[] = []

  startStep(): void {
    this.#steps.push({ reply: [], results: [] })
  }

  add(part: AssistantPart): void {
    this.#step.reply.push(part)
  }

  addResult(result: ToolResultPart, isProviderRun = false): void {
    if (isProviderRun) this.add(result)
    else this.#step.results.push({ ...result, output: asInstalled(result.output) })
  }

  addDecision(response: ToolApprovalResponse): void {
    this.#step.results.push(response)
  }

  resetStep(): void {
    this.#steps.pop()
    this.startStep()
  }

  /** Gives the messages, and starts anew. */
  take(): ModelMessage[] {
    const messages = this.#steps.splice(0).flatMap(({ reply, results }): ModelMessage[] => [
      { role: 'assistant', content: reply },
      { role: 'tool', content: results },
    ])
    return messages.filter(({ content }) => content.length > 0)
  }

  get #step(): { reply: AssistantPart[]; results: ToolContent } {
    if (this.#steps.length === 0) this.startStep()
    return this.#steps.at(-1)!
  }
}
