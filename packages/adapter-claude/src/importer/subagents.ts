import { existsSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { filesUnder } from '@inkfirst/adapter-kit/files'
import type { Fields, ImportEvent } from '@inkfirst/core'
import { plainText } from '../blocks.ts'
import { promptOf } from './calls.ts'
import { Line, readLines } from './line.ts'

/** Compaction, prompt suggestions and side questions run as subagents too, but are no part of the chat. */
const SUBAGENT_FILE = /^agent-(?!acompact-|aprompt_suggestion-|aside_question-)(.+)\.jsonl$/

interface Subagent {
  id: string
  file: string
  /** The call that started it. Only newer versions name it. */
  call?: string
  /** What it was first told, if its call is not named. */
  prompt?: string
}

export async function subagentFiles(transcript: string): Promise<string[]> {
  const files = await filesUnder(join(transcript.replace(/\.jsonl$/, ''), 'subagents'))
  return files.filter((file) => SUBAGENT_FILE.test(basename(file)))
}

/** Finds the file of the subagent that a tool call started. Each is given out once. */
export class Subagents {
  readonly #taken = new Set<string>()

  private constructor(
    private readonly transcript: string,
    private readonly all: Subagent[],
  ) {}

  static async of(transcript: string): Promise<Subagents> {
    const all: Subagent[] = []
    for (const file of await subagentFiles(transcript)) {
      const id = SUBAGENT_FILE.exec(basename(file))![1]!
      const call = await namedCall(file)
      all.push({ id, file, call, prompt: call ? undefined : await firstPrompt(file) })
    }
    return new Subagents(transcript, all)
  }

  /** The file that a call, or its result, points to. */
  takeFor(event: ImportEvent, line: Line): string | undefined {
    if (event.type === 'tool_result') return this.#take((line.toolUseResult as Fields | undefined)?.agentId)
    if (event.type !== 'tool_call') return undefined
    // A subagent that still runs, or was interrupted, has no result to name it.
    const prompt = promptOf(event)
    const found = this.all.filter((agent) => agent.call === event.key || (prompt && agent.prompt === prompt))
    return found.length === 1 ? this.#take(found[0]!.id) : undefined
  }

  /** The subagents that no call was found for. Reading one may take others. */
  *takeRest(): Generator<Subagent> {
    for (const agent of this.all) if (this.#take(agent.id)) yield agent
  }

  #take(id: unknown): string | undefined {
    if (typeof id !== 'string' || /[\\/]/.test(id) || this.#taken.has(id)) return undefined
    this.#taken.add(id)
    // Older versions keep the file beside the transcript.
    const file = this.all.find((agent) => agent.id === id)?.file ?? join(dirname(this.transcript), `agent-${id}.jsonl`)
    return existsSync(file) ? file : undefined
  }
}

function namedCall(file: string): Promise<string | undefined> {
  return readFile(file.replace(/\.jsonl$/, '.meta.json'), 'utf8')
    .then((json) => (JSON.parse(json) as { toolUseId?: string }).toolUseId)
    .catch(() => undefined)
}

async function firstPrompt(file: string): Promise<string | undefined> {
  for await (const lines of readLines(file)) {
    const first = lines.flatMap(({ records }) => records).find((record) => 'message' in record)
    if (!first) continue
    // A teammate gets its prompt as a message from the lead.
    const text = plainText(Line.parse(first).message?.content ?? []).trim()
    return text.replace(/^<teammate-message[^>]*>|<\/teammate-message>$/g, '').trim()
  }
  return undefined
}
