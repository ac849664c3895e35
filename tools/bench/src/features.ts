import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { type AgentEvent, generatorAgent, type Snapshot, textContent } from '@inkfirst/core'
import { createHost } from '@inkfirst/host'
import { jsonlStore } from '@inkfirst/jsonl-store'
import { type Api, CLI, withDemo } from './demo.ts'
import { inScratch, timed } from './measure.ts'
import { throughPage } from './page.ts'

// Each feature on awkward chats of two sizes. A time that grows much more than ten times is a fault.

function* calls(count: number, output: string): Generator<AgentEvent> {
  for (let n = 0; n < count; n++) {
    yield { type: 'tool_call', key: `call_${n}`, name: 'Bash', input: { command: `cat ${n}` } }
    yield { type: 'tool_result', key: `call_${n}`, content: textContent(output) }
  }
}

function* deltas(count: number, text: string): Generator<string> {
  for (let n = 0; n < count; n++) yield text
}

const SHAPES: Record<string, (scale: number) => { turns: number; reply: () => Iterable<string | AgentEvent> }> = {
  'short turns, 200 and 2,000': (scale) => ({ turns: 200 * scale, reply: () => deltas(20, 'some words of a reply ') }),
  '3-character deltas, 10,000 and 100,000': (scale) => ({ turns: 1, reply: () => deltas(10_000 * scale, 'ab ') }),
  'CJK deltas, 5,000 and 50,000': (scale) => ({ turns: 1, reply: () => deltas(5000 * scale, '数据库连接失败。') }),
  '1 MB tool outputs, 3 and 30': (scale) => ({
    turns: 1,
    reply: () => calls(3 * scale, 'a line of some output\n'.repeat(48_000)),
  }),
  'tool calls in one turn, 500 and 5,000': (scale) => ({ turns: 1, reply: () => calls(500 * scale, 'ok') }),
}

type Times = Record<string, number>

async function throughLibrary(
  data: string,
  { turns, reply }: ReturnType<(typeof SHAPES)[string]>,
): Promise<{ times: Times; cursor: string }> {
  const agent = generatorAgent('Bench', async function* () {
    yield* reply()
  })
  const host = createHost({ store: jsonlStore(join(data, 'chats')), agents: { demo: agent } })
  const { id } = await host.create({ id: 'chat', agent: 'demo' })
  const { cursor } = await host.read(id)
  const updates = (await host.follow(id, { after: cursor }))[Symbol.asyncIterator]()
  const run = async (): Promise<void> => {
    for (let n = 0; n < turns; n++) {
      await host.send(id, { id: `${n}`, text: 'Go on' })
      while (!(await updates.next()).value.entries?.some(({ type }: { type: string }) => type === 'turn_end'));
    }
  }
  const times: Times = { 'library: run the turns': await timed(run) }
  times['library: read'] = await timed(() => host.read(id))
  times['library: history'] = await timed(async () => (await host.export(id)).history())
  await updates.return?.()
  await host.close()
  return { times, cursor }
}

async function throughHttp(api: Api, resume: (api: Api) => Promise<unknown>): Promise<Times> {
  const json = async <T>(path: string, body?: object): Promise<T> => (await api(path, body)).json() as Promise<T>
  const read = (): Promise<Snapshot> => json('/chats/chat')
  const until = async (test: (snapshot: Snapshot) => boolean): Promise<void> => {
    while (!test(await json('/chats/chat?limit=1'))) await sleep(1)
  }
  while (!(await (await api('/mirrors')).text()).includes('"caughtUp":true')) await sleep(20)
  const times: Times = { 'HTTP: open': await timed(read) }
  const { items } = await read()
  times['HTTP: page back'] = await timed(() => json(`/chats/chat?before=${items.at(-1)!.id}`))
  times['HTTP: resume from the start'] = await timed(() => resume(api))
  times['HTTP: search'] = await timed(() => json('/search?q=some'))
  times['HTTP: send'] = await timed(() => json('/chats/chat/messages', { id: 'last', text: '/count 100000 5' }))
  await until((snapshot) => snapshot.items[0]!.kind === 'text')
  times['HTTP: Stop'] = await timed(() =>
    json('/chats/chat/stop', {}).then(() => until(({ status }) => status === 'idle')),
  )
  times['HTTP: fork'] = await timed(() => json('/chats/chat/fork', {}))
  const item = (await read()).items.findLast(({ kind }) => kind === 'user')!.id
  times['HTTP: rewind'] = await timed(() => json('/chats/chat/rewind', { item }))
  return times
}

function throughCommand(data: string): Times {
  const commands = [
    ['export', 'chat', '--format', 'json'],
    ['export', 'chat', '--format', 'md'],
    ['rebuild'],
    ['verify'],
    ['search', 'some'],
  ]
  const times = commands.map((args) => {
    const start = performance.now()
    execFileSync(process.execPath, [CLI, ...args, '--data', data], { env: { HOME: data }, stdio: 'ignore' })
    return [`command: ${args.join(' ')}`, performance.now() - start]
  })
  return Object.fromEntries(times) as Times
}

export const benchFeatures = inScratch(async (folder) => {
  for (const [index, [title, shape]] of Object.entries(SHAPES).entries()) {
    const sizes: Times[] = []
    for (const scale of [1, 10]) {
      const data = join(folder, `${index}-${scale}`)
      const { times, cursor } = await throughLibrary(data, shape(scale))
      const resume = async (api: Api): Promise<string> =>
        (await api('/chats/chat/events?live=false', undefined, { 'last-event-id': cursor })).text()
      const served = await withDemo(data, async (api, link) => ({
        ...(await throughHttp(api, resume)),
        ...(await throughPage(link)),
      }))
      sizes.push({ ...times, ...served, ...throughCommand(data) })
    }
    console.log(`\n${title} (one run each)`)
    for (const [name, small] of Object.entries(sizes[0]!)) {
      const large = sizes[1]![name]!
      console.log(
        `  ${name.padEnd(36)} ${small.toFixed(1).padStart(8)} ms ${large.toFixed(1).padStart(8)} ms  ${(large / small).toFixed(1)}×`,
      )
    }
  }
})
