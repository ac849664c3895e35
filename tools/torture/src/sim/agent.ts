import { type Agent, type AgentContext, type AgentEvent, type Session, textContent } from '@inkfirst/core'
import { deferred } from '@inkfirst/core/internal'
import type { World } from './world.ts'

/** An agent that makes up its turns, and reports all that it hears. A send's id starts with its chat's. */
export function randomAgent(world: World): Agent {
  return { label: 'Random', start: (context) => new RandomSession(world, context) }
}

class RandomSession implements Session {
  readonly #exit = deferred()
  readonly exited = this.#exit.promise
  #answered = deferred()
  #isOver = false
  #chat = ''

  constructor(
    private readonly world: World,
    private readonly context: AgentContext,
  ) {}

  send(id: string): void {
    this.#chat = id.split(':')[0]!
    this.world.observe(() => this.world.witness(this.#chat).heard(id))
    this.world.watch(this.#play(this.#turn(id)))
  }

  answer(key: string): void {
    this.world.observe(() => this.world.witness(this.#chat).told(`"key":"${key}","answer"`))
    this.#answered.resolve()
  }

  interrupt(): Promise<void> {
    return this.world.machine.loop.sleep(this.world.random.below(10))
  }

  kill(): void {
    this.#isOver = true
    this.#exit.resolve()
  }

  /** It goes on through an interrupt, as real agents do, until it is killed. */
  async #play(steps: Iterable<AgentEvent | Promise<void>>): Promise<void> {
    const { machine, random } = this.world
    for (const step of steps) {
      if (random.chance(0.4)) await machine.loop.sleep(random.chance(0.02) ? 300 : random.pick([1, 1, 10]))
      if (this.#isOver) return
      if (step instanceof Promise) await step
      else this.context.sink.emit(step)
    }
  }

  *#turn(send: string): Generator<AgentEvent | Promise<void>> {
    const { random } = this.world
    yield { type: 'accepted', send }
    for (let parts = this.world.isCalm ? 0 : 1 + random.below(3); parts > 0; parts--) {
      const key = this.world.newName('k')
      if (random.chance(0.6)) yield* this.#say(key)
      else yield* this.#call(key)
    }
    yield { type: 'turn_end', outcome: 'done', resume: send }
  }

  *#say(key: string): Generator<AgentEvent> {
    const { random } = this.world
    // Now and then a reply is long enough to bring on a checkpoint.
    const width = random.chance(0.01) ? 5000 : random.pick([0, 0, 150])
    const words = Array.from({ length: 1 + random.below(8) }, (_, index) => `${key}é${index} `.padEnd(width, '.'))
    for (const text of words) yield { type: 'delta', key, text }
    yield { type: 'text', key, text: words.join('') }
  }

  *#call(key: string): Generator<AgentEvent | Promise<void>> {
    yield { type: 'tool_call', key, name: 'tool', input: {} }
    if (this.world.random.chance(0.5)) {
      this.#answered = deferred()
      yield { type: 'prompt', key, prompt: { kind: 'approval', text: key, tool: 'tool', input: {} } }
      yield this.#answered.promise
    }
    yield { type: 'delta', kind: 'output', key, text: key }
    yield { type: 'tool_result', key, content: textContent(key) }
  }
}
