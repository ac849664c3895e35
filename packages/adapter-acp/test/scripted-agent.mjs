// An ACP agent that plays a script, for what the real programs never do. It notes each message that it gets in a log.
import { appendFileSync, readFileSync } from 'node:fs'
import { createInterface } from 'node:readline'

const [scriptFile, log] = process.argv.slice(2)
const waiting = new Map()
const write = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }))

const USUAL = {
  initialize: [{ result: { protocolVersion: 1 } }],
  'session/new': [{ result: { sessionId: `session-${process.pid}` } }],
  'session/prompt': [{ update: { sessionUpdate: 'agent_message_chunk', content: { type: 'text', text: 'ok' } } }],
}

/** A request gets the steps under its prompt's last text or its method. With no reply among them it gets a plain one. */
async function play({ id, method, params }) {
  const script = JSON.parse(readFileSync(scriptFile, 'utf8'))
  const sessionId = params.sessionId ?? `session-${process.pid}`
  let isAnswered = false
  for (const step of script[params.prompt?.at(-1).text] ?? script[method] ?? USUAL[method] ?? []) {
    if (step === 'hang') return
    if (step.print) console.log(step.print)
    if (step.update) write({ method: 'session/update', params: { sessionId, update: step.update } })
    if (step.ask) await ask(step.ask, { sessionId, ...step.params })
    if (step.result || step.error) write({ id, ...step })
    if (step.exit) return process.stderr.write(step.exit, () => process.exit(3))
    isAnswered ||= Boolean(step.result || step.error)
  }
  if (!isAnswered) write({ id, result: method === 'session/prompt' ? { stopReason: 'end_turn' } : {} })
}

function ask(method, params) {
  const id = `ask-${waiting.size}`
  write({ id, method, params })
  return new Promise((resolve) => waiting.set(id, resolve))
}

createInterface(process.stdin).on('line', (line) => {
  const message = JSON.parse(line)
  appendFileSync(log, `${JSON.stringify({ ...message, pid: process.pid })}\n`)
  if (!message.method) waiting.get(message.id)?.()
  else if ('id' in message) void play(message)
})
