import type { Answer, Question } from '../../schema/values.ts'
import { limitDepth } from '../../util/nesting.ts'
import type { AgentEvent, AgentEventOf } from '../agent-events.ts'
import { MaskedStream } from './mask-text.ts'
import { maskEvent, maskValue } from './mask-value.ts'
import type { Secret } from './secrets-in.ts'

type Delta = AgentEventOf<'delta'>

/** Masks the events of one session, in which a secret may be split over several deltas. */
export class EventMask {
  readonly #streams = new Map<string, { first: Delta; stream: MaskedStream }>()
  /** The ids and option labels of questions, from how they were shown to what the agent called them. */
  readonly #originals = new Map<string, string>()

  constructor(private readonly secrets: Secret[]) {}

  /** The events to emit in place of this one. */
  apply(event: AgentEvent): AgentEvent[] {
    if (this.secrets.length === 0) return [event]
    if (event.type === 'delta') {
      const details = event.details && maskValue(this.secrets, limitDepth(event.details))
      return [{ ...event, details, text: this.#streamOf(event).push(event.text) }]
    }
    if (event.type === 'prompt' && event.prompt.kind === 'question')
      return [
        { ...event, prompt: { ...event.prompt, questions: event.prompt.questions.map((one) => this.#asked(one)) } },
      ]
    const whole = limitDepth(event)
    const masked = maskEvent(this.secrets, whole)
    // A provider's data may hold the unmasked item in a form that can't be masked, so it is dropped.
    if (masked !== whole && 'providerData' in masked) masked.providerData = undefined
    if (event.type === 'turn_end') return [...this.#endStreams(), masked]
    if (event.type === 'retraction' && event.key === undefined) this.#endStreams()
    // An item's last event has its whole text, so what its stream held back is not needed.
    for (const id of streamsEndedBy(event)) this.#streams.delete(id)
    // Anthropic refuses thinking that differs from what it signed. Its details may hold the signature too.
    const isAltered = masked.type === 'thinking' && event.type === 'thinking' && masked.text !== event.text
    return [isAltered ? { ...masked, signature: undefined, details: undefined } : masked]
  }

  /** Puts the agent's original ids and labels back into an answer to masked questions. */
  restore(answer: Answer): Answer {
    if (answer.decision !== 'reply') return answer
    const original = (shown: string): string => this.#originals.get(shown) ?? shown
    const answers = Object.entries(answer.answers).map(([id, chosen]) => [original(id), chosen.map(original)] as const)
    return { ...answer, answers: Object.fromEntries(answers) }
  }

  /** A question's id is masked too, since Claude Code uses the question's text for it. */
  #asked(question: Question): Question {
    for (const name of [question.id, ...question.options.map(({ label }) => label)]) {
      const shown = maskValue(this.secrets, name)
      if (shown !== name) this.#originals.set(shown, name)
    }
    return maskValue(this.secrets, question)
  }

  #streamOf(delta: Delta): MaskedStream {
    const id = streamId(delta.kind ?? 'text', delta)
    if (!this.#streams.has(id)) this.#streams.set(id, { first: delta, stream: new MaskedStream(this.secrets) })
    return this.#streams.get(id)!.stream
  }

  /** A command's output and a subagent's text can outlive the turn, so their streams stay open. */
  #endStreams(): Delta[] {
    const rests: Delta[] = []
    for (const [id, { first, stream }] of this.#streams) {
      if (first.kind === 'output' || first.parent !== undefined) continue
      this.#streams.delete(id)
      rests.push({ ...first, text: stream.end() })
    }
    return rests.filter(({ text }) => text)
  }
}

function streamsEndedBy(event: AgentEvent): string[] {
  if (event.type === 'text' || event.type === 'thinking') return [streamId(event.type, event)]
  if (event.type === 'tool_call') return [streamId('input', event)]
  if (event.type === 'tool_result') return [streamId('output', event)]
  return event.type === 'retraction' ? [streamId('text', event), streamId('thinking', event)] : []
}

/** A key names an item by itself. Without one, each agent or subagent has one stream of each kind. */
function streamId(kind: string, { key, parent }: { key?: string; parent?: string }): string {
  return key === undefined ? `${kind} under ${parent}` : `${kind} of ${key}`
}
