import { NO_RESULT } from '@inkfirst/adapter-kit'
import { type AgentEvent, type Fields, textContent } from '@inkfirst/core'
import { assistantItem, userItem } from './history-items.ts'

/** The model is told this many characters from the end of a stopped command's output. */
const TOLD_OUTPUT = 8000

const REPLIES = new Set<AgentEvent['type']>(['delta', 'text', 'thinking', 'tool_call'])
const INPUTS = new Set<AgentEvent['type']>(['turn_start', 'steered', 'tool_result'])

/**
 * Follows the open texts and calls of the chat's own thread. When a turn is interrupted, Codex forgets its partial text
 * and its commands' output. This closes them in the chat, and says what the thread must be given to hold the same.
 */
export class Unfinished {
  readonly #texts = new Map<string, string>()
  readonly #thoughts = new Set<string>()
  /** By key, the open calls, each with its command if it runs one. */
  readonly #calls = new Map<string, string | undefined>()
  readonly #forgotten: Fields[] = []
  /** Set at an interrupt. From then on the reply's text no longer changes. */
  isInterrupted = false
  #hasReplied = false

  get hasCommands(): boolean {
    return [...this.#calls.values()].some((command) => command !== undefined)
  }

  /** Whether nothing is open, and the model has said nothing since it was last given something. */
  get isBetweenSteps(): boolean {
    return !this.#hasReplied && this.#calls.size === 0
  }

  /** Takes each event, and gives what is to be emitted for it. */
  follow(event: AgentEvent): AgentEvent[] {
    if (REPLIES.has(event.type)) this.#hasReplied = true
    else if (INPUTS.has(event.type)) this.#hasReplied = false
    switch (event.type) {
      case 'delta': {
        const { kind, key = '', text } = event
        if (kind !== 'output' && this.isInterrupted) return []
        if (kind === 'text') this.#texts.set(key, (this.#texts.get(key) ?? '') + text)
        if (kind === 'thinking') this.#thoughts.add(key)
        break
      }
      case 'text':
      case 'thinking':
      case 'retraction':
        this.#thoughts.delete(event.key ?? '')
        this.#texts.delete(event.key ?? '')
        break
      case 'tool_call':
        this.#calls.set(event.key, commandIn(event.input))
        break
      case 'tool_result': {
        const command = this.#calls.get(event.key)
        this.#calls.delete(event.key)
        if (!this.isInterrupted || command === undefined || !event.isError) break
        // The exit code is that of the kill.
        const [first] = event.content
        const output = first?.type === 'text' && !/^Exit code -?\d+$/.test(first.text) ? first.text : ''
        return [this.#cut(event.key, command, output)]
      }
      default:
    }
    return [event]
  }

  /** The turn is over, and the host has closed all but its running commands. */
  endTurn(): void {
    this.#texts.clear()
    this.#thoughts.clear()
    for (const [key, command] of this.#calls) if (command === undefined) this.#calls.delete(key)
  }

  /** Call it once the interrupted turn is over. Without `isWhole`, a command is left for the host to close. */
  close(): { events: AgentEvent[]; forgotten: Fields[]; isWhole: boolean } {
    const events: AgentEvent[] = []
    const said: Fields[] = []
    for (const [key, text] of this.#texts) {
      events.push({ type: 'text', key, text, cut: true })
      if (text.trim()) said.push(assistantItem(text))
    }
    for (const [key, command] of this.#calls) if (command === undefined) events.push(this.#cut(key))
    return { events, forgotten: [...this.#forgotten, ...said], isWhole: !this.hasCommands }
  }

  /** Closes all that a thread left open as the turn moved on from it. The next one writes the partial reply anew. */
  abandon(keepsReply: boolean): AgentEvent[] {
    const partial = keepsReply ? [] : [...this.#thoughts, ...this.#texts.keys()]
    const retractions = partial.map((key) => ({ type: 'retraction' as const, key }))
    const results = [...this.#calls.keys()].map((key) => this.#cut(key))
    this.#calls.clear()
    this.#forgotten.length = 0
    this.endTurn()
    this.isInterrupted = false
    return [...retractions, ...results]
  }

  #cut(key: string, command?: string, output = ''): AgentEvent {
    if (output.trim()) {
      const told = `<stopped_command>\n${command}\nIts last output:\n${output.slice(-TOLD_OUTPUT)}\n</stopped_command>`
      this.#forgotten.push(userItem(textContent(told)))
    }
    return { type: 'tool_result', key, content: [output, NO_RESULT].flatMap(textContent), isError: true, cut: true }
  }
}

const commandIn = ({ cmd }: Fields): string | undefined => (typeof cmd === 'string' ? cmd : undefined)
