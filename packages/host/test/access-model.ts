import { expect } from 'vitest'

/** Who may reach a chat, which grants hold and which messages were stopped, worked out from the calls alone. */
export class AccessModel {
  owner = 'a'
  /** The prompt at which each scope was granted. */
  grants = new Map<string, number>()
  /** The keys of the prompts that the agent may be told are allowed. */
  #permitted = new Set<string>()
  #asked: [key: string, scope: string][] = []
  #called = new Set<string>()
  #stopped = new Set<string>()
  #refused = new Set<string>()
  /** The calls of this step in the order in which they were made, each with what it means if it succeeded. */
  #calls: Promise<() => void>[] = []
  /** What happened at least once, so that the test can tell that it tried each case. */
  readonly seen = new Set<string>()

  /** A write by a user, or with no user by the app. It must find no chat exactly when the chat is another's. */
  write(user: string | undefined, call: Promise<unknown>, effect = () => {}, send?: string) {
    const settled = (code) => () => {
      if (user && user !== this.owner) {
        expect(code, "no scoped call touches another's chat").toBe('no chat')
        this.seen.add('stranger')
        if (send && !this.#called.has(send)) this.#refused.add(send)
      } else if (code === undefined) effect()
      else expect(code).toMatch(/^(busy|conflict|not_found)$/)
    }
    const codeOf = ({ code, message }) => (message.startsWith('There is no chat') ? 'no chat' : code)
    this.#calls.push(
      call.then(
        () => settled(undefined),
        (error) => settled(codeOf(error)),
      ),
    )
  }

  read(user: string, call: Promise<{ state }>) {
    const own =
      ({ state }) =>
      () =>
        expect(state.settings.metadata.owner, "nobody reads another's chat").toBe(user)
    this.#calls.push(call.then(own, (error) => () => expect(error.code).toBe('not_found')))
  }

  sent(send: string) {
    this.#called.add(send)
    this.#refused.delete(send)
  }

  stopped() {
    for (const send of this.#called) this.#stopped.add(send)
  }

  /** Any message may run again but these, which had left the queue. */
  resumed(gone: Set<string>) {
    for (const send of this.#stopped) if (!gone.has(send)) this.#stopped.delete(send)
  }

  transferred(owner: string) {
    if (owner !== this.owner) this.endGrants()
    this.owner = owner
  }

  asked(key: string, scope: string) {
    this.#asked.push([key, scope])
    if (this.grants.has(scope)) this.#permitted.add(key)
  }

  answered({ id, key, prompt }, forChat: boolean) {
    this.#permitted.add(key)
    if (!forChat) return
    this.grants.set(prompt.scope, id)
    for (const [asked, scope] of this.#asked) if (scope === prompt.scope) this.#permitted.add(asked)
  }

  endGrants(hasEnded = (_prompt: number) => true) {
    for (const [scope, prompt] of this.grants) {
      if (!hasEnded(prompt)) continue
      this.grants.delete(scope)
      this.seen.add('ended')
    }
  }

  async settle() {
    for (const apply of await Promise.all(this.#calls.splice(0))) apply()
    this.#asked = []
  }

  check({ state, items, queue, grants }, lines, agent) {
    expect(state.settings.metadata.owner).toBe(this.owner)
    expect(
      lines.filter(({ send }) => this.#refused.has(send)),
      "no scoped call touches another's chat",
    ).toEqual([])

    const turn = state.turnOpen && !state.stopping ? items.find(({ id }) => id === state.turn)?.send : undefined
    const running = [turn, ...queue.flatMap(({ id, held }) => (held ? [] : id))]
    expect(
      running.filter((send) => this.#stopped.has(send)),
      'no turn that was begun before a Stop outlives it',
    ).toEqual([])

    expect(new Map(grants.map(({ scope, id }) => [scope, id]))).toEqual(this.grants)
    const allowed = agent.sessions.flatMap(({ answers }) => answers.map(([key]) => key))
    expect(
      allowed.filter((key) => !this.#permitted.has(key)),
      'nothing runs on a grant that has ended',
    ).toEqual([])
  }
}
