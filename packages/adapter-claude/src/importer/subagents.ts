import { existsSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { filesUnder } from '@inkfirst/core/node'

/** Compaction and prompt suggestions run as subagents too, but hold only copies and guesses. */
const SUBAGENT_FILE = /^agent-(?!acompact-|aprompt_suggestion-)([\w-]+)\.jsonl$/

export async function subagentFiles(transcript: string): Promise<string[]> {
  const files = await filesUnder(join(transcript.replace(/\.jsonl$/, ''), 'subagents'))
  return files.filter((file) => SUBAGENT_FILE.test(basename(file)))
}

/** Finds the file of the subagent that a tool call started. Each is given out once. */
export class Subagents {
  readonly #byAgent = new Map<string, string>()
  readonly #agentByCall = new Map<string, string>()
  readonly #taken = new Set<string>()

  private constructor(private readonly transcript: string) {}

  static async of(transcript: string): Promise<Subagents> {
    const subagents = new Subagents(transcript)
    for (const file of await subagentFiles(transcript)) {
      const agent = SUBAGENT_FILE.exec(basename(file))![1]!
      subagents.#byAgent.set(agent, file)
      const call = await readFile(file.replace(/\.jsonl$/, '.meta.json'), 'utf8')
        .then((json) => (JSON.parse(json) as { toolUseId?: string }).toolUseId)
        .catch(() => undefined)
      if (call) subagents.#agentByCall.set(call, agent)
    }
    return subagents
  }

  /** Newer versions name the call beside the file. */
  takeByCall(call: string): string | undefined {
    return this.take(this.#agentByCall.get(call))
  }

  /** Older ones name the agent in the call's result, and may keep its file beside the transcript. */
  take(agent: unknown): string | undefined {
    if (typeof agent !== 'string' || !/^[\w-]+$/.test(agent) || this.#taken.has(agent)) return undefined
    this.#taken.add(agent)
    const file = this.#byAgent.get(agent) ?? join(dirname(this.transcript), `agent-${agent}.jsonl`)
    return existsSync(file) ? file : undefined
  }

  /** The agents that no call was found for. */
  get rest(): string[] {
    return [...this.#byAgent.keys()].filter((agent) => !this.#taken.has(agent))
  }
}
