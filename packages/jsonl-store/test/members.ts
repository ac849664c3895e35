import { once } from 'node:events'
import { createInterface } from 'node:readline'
import type { Member } from '@inkfirst/core/log'
import { onTestFinished } from 'vitest'
import { jsonlStore } from '../src/index.ts'
import { startScript } from './other-process.ts'

export const STRUCTURAL = { structural: () => true }

/** A member in this process, on a store of its own. It echoes requests, and leaves when the test ends. */
export function joined(folder: string, options: Partial<Member> = {}) {
  const store = jsonlStore(folder)
  const abandoned: string[][] = []
  const member = store.join!({
    leaseMs: 60_000,
    answer: async (request) => request,
    onAbandoned: (ids) => abandoned.push(ids.toSorted()),
    ...options,
  })
  onTestFinished(() => member.leave())
  const open = async (id: string) => {
    const log = await store.open(id, { ...STRUCTURAL, create: true, owner: member.id })
    onTestFinished(() => log.close().catch(() => {}))
    return log
  }
  return { store, member, abandoned, open }
}

/** Each line of its input is an expression to evaluate. A request is one too, so a test can say what answering it does. */
const MEMBER = `
  import fs from 'node:fs'
  import { createInterface } from 'node:readline'
  import { jsonlStore } from './index.mjs'

  const store = jsonlStore(process.argv[2])
  const seen = []
  const member = store.join({ leaseMs: 60_000, answer: async (request, isAwaited) => eval(request) })
  const open = (id) => store.open(id, { structural: () => true, create: true, owner: member.id })
  const logs = {}
  const freeze = () => process.kill(process.pid, 'SIGSTOP')
  for await (const line of createInterface(process.stdin)) console.log(JSON.stringify([await eval(line)]))
`

export async function memberProcess(folder: string) {
  const child = await startScript(MEMBER, folder)
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]()
  const run = async (expression: string) => {
    child.stdin.write(`${expression}\n`)
    return JSON.parse((await lines.next()).value)[0]
  }
  return {
    child,
    run,
    id: (await run('member.id')) as string,
    open: (id: string) => run(`open('${id}').then((log) => void (logs.${id} = log))`),
    async kill() {
      child.kill('SIGKILL')
      await once(child, 'exit')
    },
  }
}
