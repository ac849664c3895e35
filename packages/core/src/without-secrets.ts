import type { AgentEvent, AgentEventOf } from './agent-events.ts'
import type { Agent, AgentContext, Session } from './agent.ts'
import { errorInfo, InkfirstError } from './errors.ts'
import { shallow } from './nesting.ts'
import { secretsIn } from './secrets.ts'

/** A stream that ends in this much of a secret waits for more. Less is shown, or every word ending in "s" would lag. */
const SHORTEST_HELD = 4

/**
 * The same agent, with the secrets of its configuration masked in all that it says: in what its program prints as it
 * fails, in an API's error, and in what a tool reads. It is given the configuration anew for each session.
 */
export function withoutSecrets(agent: Agent, config: () => unknown): Agent {
  return {
    ...agent,
    start: (context) => maskedSession(agent, context, new Mask(secretsIn(config()))),
    problem: agent.problem && (async () => new Mask(secretsIn(config())).value(await agent.problem?.())),
  }
}

function maskedSession(agent: Agent, { sink, ...context }: AgentContext, mask: Mask): Session {
  const session = agent.start({
    ...context,
    sink: {
      emit: (event) => mask.event(event).forEach((masked) => sink.emit(masked)),
      hint: (hint) => sink.hint(mask.value(hint)),
      ready: () => sink.ready(),
    },
  })
  return {
    send: (id, content) => session.send(id, content),
    answer: (key, answer) => session.answer(key, answer),
    setGoal: (goal) => session.setGoal?.(goal),
    interrupt: () => session.interrupt(),
    kill: () => session.kill(),
    exited: session.exited.catch((error: unknown) => {
      throw new InkfirstError('agent_failed', mask.value(errorInfo(error).message))
    }),
  }
}

type Delta = AgentEventOf<'delta'>

class Mask {
  readonly #pattern: RegExp
  /** For each stream whose end may be the start of a secret: that end, and how much of it was shown. */
  readonly #ends = new Map<string, { delta: Delta; shown: number }>()

  constructor(private readonly secrets: Map<string, string>) {
    const longestFirst = [...secrets.keys()].sort((a, b) => b.length - a.length)
    this.#pattern = new RegExp(longestFirst.map((secret) => secret.replace(/[^\w]/g, '\\$&')).join('|'), 'g')
  }

  event(event: AgentEvent): AgentEvent[] {
    if (this.secrets.size === 0) return [event]
    if (event.type === 'delta') return [this.#delta(event)]
    const masked = this.value(shallow(event))
    // Anthropic refuses thinking that differs from what it signed.
    if (masked.type === 'thinking' && 'text' in event && masked.text !== event.text) masked.signature = undefined
    return [...this.#release(event), masked]
  }

  value<T>(value: T): T {
    if (typeof value === 'string') return this.#text(value) as T
    if (typeof value !== 'object' || value === null) return value
    if (Array.isArray(value)) return value.map((each: unknown) => this.value(each)) as T
    return Object.fromEntries(Object.entries(value).map(([key, field]) => [this.#text(key), this.value(field)])) as T
  }

  /** The first `shown` characters are out already, so they are left off. */
  #text(text: string, shown = 0): string {
    if (this.secrets.size === 0) return text
    const mask = (secret: string, at: number): string =>
      `${secret.slice(0, Math.max(0, shown - at))}[secret: ${this.secrets.get(secret)}]`
    return text.replace(this.#pattern, mask).slice(shown)
  }

  #delta(delta: Delta): Delta {
    const stream = JSON.stringify([delta.kind, delta.key, delta.parent])
    const before = this.#ends.get(stream)
    const text = (before?.delta.text ?? '') + delta.text
    const shown = before?.shown ?? 0
    const start = this.#unfinishedSecret(text)
    const cut = text.length - start < SHORTEST_HELD ? text.length : Math.max(start, shown)
    if (start === text.length) this.#ends.delete(stream)
    else this.#ends.set(stream, { delta: { ...delta, text: text.slice(start) }, shown: cut - start })
    return { ...delta, text: this.#text(text.slice(0, cut), shown) }
  }

  /** Where the text's end starts to read like a secret, after the last whole one. */
  #unfinishedSecret(text: string): number {
    let floor = 0
    for (const match of text.matchAll(this.#pattern)) floor = match.index + match[0].length
    let start = text.length
    for (const secret of this.secrets.keys()) {
      let at = Math.max(floor, text.length - secret.length) - 1
      do at = text.indexOf(secret[0]!, at + 1)
      while (at >= 0 && !secret.startsWith(text.slice(at)))
      if (at >= 0) start = Math.min(start, at)
    }
    return start
  }

  /** An item's last event has its whole text. A turn that ends without it gets what was held back. */
  #release(event: AgentEvent): Delta[] {
    const released: Delta[] = []
    for (const [stream, { delta, shown }] of this.#ends) {
      const isItsEnd = ['text', 'thinking', 'tool_result', 'retraction'].includes(event.type)
      if (event.type === 'turn_end' && delta.kind !== 'output' && delta.parent === undefined)
        released.push({ ...delta, text: delta.text.slice(shown) })
      else if (!isItsEnd || ('key' in event ? event.key : undefined) !== delta.key) continue
      this.#ends.delete(stream)
    }
    return released.filter(({ text }) => text)
  }
}
