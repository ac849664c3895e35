import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fold, foldSnapshot, initialState, loadState, readPage } from '@inkfirst/core'
import { jsonlStore } from '@inkfirst/jsonl-store'
import { watchFsyncs } from '@inkfirst/lab'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { approval, call, delta, done, puppetChat, result } from './setup.ts'

const weights = {
  send: 5,
  retry: 1,
  nested: 2,
  text: 8,
  finish: 3,
  call: 3,
  result: 3,
  ask: 2,
  answer: 2,
  task: 1,
  unsent: 1,
  end: 4,
  stop: 2,
  resume: 1,
  rewind: 1,
  slow: 3,
  restart: 1,
  crash: 1,
}
const action = fc.oneof(
  ...Object.entries(weights).map(([name, weight]) => ({ arbitrary: fc.tuple(fc.constant(name), fc.nat(99)), weight })),
)
/** A step's actions happen in one tick. */
const steps = fc.array(fc.array(action, { minLength: 1, maxLength: 4 }), { minLength: 10, maxLength: 30 })

const plain = (value) => JSON.parse(JSON.stringify(value))
const sealless = (state) => plain({ ...state, unsealed: 0 })

/** A chat, a follower of it, and what the model expects of both. */
class World {
  count = 0
  calls: Promise<unknown>[] = []
  /** Every item that the follower was shown, as it was last shown. */
  shown = new Map()
  acknowledged = new Set<string>()
  followed
  following
  last

  constructor(
    readonly setup,
    readonly fsyncs,
  ) {}

  async follow() {
    const { chat } = this.setup
    const updates = await chat.host.follow(chat.id, { after: this.followed?.cursor })
    this.following = (async () => {
      for await (const update of updates) {
        if (update.type === 'snapshot') this.followed = update.snapshot
        else {
          const lines = chat.lines()
          expect(update.entries[0].seq, 'no gap and no repeat').toBe(this.followed.state.seq + 1)
          for (const entry of update.entries) expect(plain(entry)).toEqual({ ...lines[entry.seq - 1], crc: undefined })
          this.followed = foldSnapshot(this.followed, update)
        }
      }
    })()
  }

  act([name, n]) {
    const { chat, agent } = this.setup
    const session = agent.session?.isKilled ? undefined : agent.session
    const id = `m${++this.count}`
    const open = (kind) => this.last.state.open.find((item) => item.kind === kind)
    const attempt = (promise) =>
      this.calls.push(promise.catch((error) => expect(error.code).toMatch(/^(busy|conflict|not_found)$/)))
    const send = (text) => this.calls.push(chat.send(text, text).then(() => this.acknowledged.add(text)))
    if (name === 'send') send(id)
    if (name === 'nested') {
      // The host asks this in the middle of its own write.
      agent.isCommand = () => {
        agent.isCommand = undefined
        agent.session?.emit({ type: 'text', text: `inside ${id}` })
        return false
      }
      send(id)
    }
    if (name === 'retry') send(`m${n % this.count}`)
    if (name === 'answer' && open('prompt'))
      attempt(chat.host.answer(chat.id, open('prompt').id, { decision: 'allow' }))
    if (name === 'resume') attempt(chat.host.resumeQueue(chat.id))
    if (name === 'rewind' && this.last.items.length)
      attempt(chat.host.rewind(chat.id, this.last.items[n % this.last.items.length].id))
    if (name === 'slow') this.fsyncs.hold()
    if (name === 'stop') {
      this.calls.push(chat.stop())
      if (session) expect(session.interrupts, 'Stop interrupts in its tick').toBe(1)
    }
    if (session) this.agentActs(session, name, n, id, open)
  }

  agentActs(session, name, n, id, open) {
    const { chat } = this.setup
    if (name === 'text') {
      const state = chat.lines().reduce(fold, initialState)
      const text = `${id} `.padEnd(n * 100, '.')
      session.emit(delta(text, `k${n % 2}`))
      if (state.turnOpen && !state.stopping)
        expect(chat.lines().at(-1).text, 'a delta is in the file at once').toBe(text)
    }
    if (name === 'finish' && open('text')) session.emit({ type: 'text', key: open('text').key, text: `${id} whole` })
    if (name === 'result' && open('tool')) session.emit(result(open('tool').key))
    if (name === 'unsent') session.accept()
    if (name === 'end') session.emit(done)
    if (!this.last.state.turnOpen) return
    if (name === 'call') session.emit(call(id))
    if (name === 'ask') session.emit(approval(id))
    if (name === 'task') session.emit({ type: 'task', key: 'task', running: n % 2 === 0 })
  }

  async step(actions) {
    const { chat, agent } = this.setup
    for (const one of actions) this.act(one)
    await new Promise((resolve) => setImmediate(resolve))
    this.fsyncs.release()
    await Promise.all(this.calls.splice(0))
    const how = actions.find(([name]) => name === 'restart' || name === 'crash')?.[0]
    if (how) {
      await this.agree()
      const text = readFileSync(chat.file, 'utf8')
      const atCrash = this.followed
      const live = agent.session?.interrupts === 0 ? agent.session : undefined
      const words = `last words ${++this.count}`
      if (live) live.onInterrupt = async () => live.emit({ type: 'notice', text: words })
      await chat.host.close()
      expect(readFileSync(chat.file, 'utf8').includes(words), 'closing drops nothing').toBe(live !== undefined)
      expect(chat.lines().reduce(fold, initialState).turnOpen, 'closing settles the turn').toBe(false)
      await this.following
      if (how === 'crash') {
        writeFileSync(chat.file, text)
        this.followed = atCrash
      }
      await chat.restart()
      await this.follow()
    }
    await this.agree()
  }

  async agree() {
    const { chat, agent } = this.setup
    // One write can lead to another, as when a turn's end starts the next message.
    for (
      let before;
      !before ||
      before !== this.last.cursor ||
      this.followed?.cursor !== before ||
      chat.lines().length !== this.last.state.seq;
    ) {
      before = this.last?.cursor
      await Promise.race([this.following, new Promise((resolve) => setImmediate(resolve))])
      this.last = await chat.read()
    }
    const live = this.last
    const lines = chat
      .lines()
      .slice(1)
      .map(({ crc: _crc, ...line }) => line)
    const empty = { id: chat.id, items: [], older: false, newer: false, state: initialState }
    const entries = lines.map((line) => (line.type === 'segment_sealed' ? { type: 'skipped', seq: line.seq } : line))
    const replay = foldSnapshot(empty, { entries, cursor: live.cursor })
    const reader = jsonlStore(join(chat.home, 'chats')).read(chat.id)
    const opened = await loadState(reader)

    for (const other of [replay, opened, this.followed]) expect(sealless(other.state)).toEqual(sealless(live.state))
    expect(plain(replay.items)).toEqual(plain(live.items))
    expect(plain(this.followed.items)).toEqual(plain(live.items.slice(live.items.length - this.followed.items.length)))
    expect(plain(await pagedBack({ ...opened, reader }))).toEqual(plain(live.items))

    lines.reduce((state, line) => {
      if (line.uuid) expect(line.parentUuid, 'the history is linear').toBe(state.last)
      return fold(state, line)
    }, initialState)
    expect(new Set(agent.sent).size, 'a message runs at most once').toBe(agent.sent.length)
    for (const id of this.acknowledged) expect(lines.some(({ send }) => send === id)).toBe(true)
    for (const item of live.items) this.shown.set(item.id, item)
    for (const [id, item] of this.shown) {
      const isTakenBack = live.state.cuts.some(([from, to]) => id >= from && id < to)
      expect(
        live.items.some((other) => other.id === id && other.kind === item.kind),
        `item ${id} keeps its place`,
      ).toBe(!isTakenBack)
    }
  }
}

async function pagedBack(view) {
  const items = []
  for (let older = true; older;) {
    const page = await readPage(view, { limit: 7, before: items[0]?.id })
    items.unshift(...page.items)
    older = page.older
  }
  return items
}

test(
  'the live fold, a replay, an open from a checkpoint and a follower always agree',
  { timeout: 300_000 },
  async () => {
    const fsyncs = watchFsyncs()
    const seen = new Set()
    const property = fc.asyncProperty(steps, async (all) => {
      const world = new World(await puppetChat(), fsyncs)
      try {
        await world.follow()
        await world.agree()
        for (const actions of all) await world.step(actions)
      } finally {
        fsyncs.release()
        await world.setup.chat.host.close()
      }
      await world.following
      expect(world.setup.chat.errors).toEqual([])
      for (const type of world.setup.chat.types()) seen.add(type)
    })
    await fc.assert(property, {
      seed: Number(process.env.SEED ?? 1),
      numRuns: Number(process.env.RUNS ?? 40),
      endOnFailure: true,
    })
    expect([...seen]).toEqual(
      expect.arrayContaining(['segment_sealed', 'rewind', 'stop', 'answer', 'queue_resume', 'task']),
    )
  },
)
