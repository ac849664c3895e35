// A stand-in for an agent program. It reads one JSON message from each line of its input, and writes its own likewise.
import { writeFileSync } from 'node:fs'
import { createInterface } from 'node:readline'
import { setTimeout as sleep } from 'node:timers/promises'

const say = (message) => console.log(JSON.stringify(message))

let heard = 0
let stop = new AbortController()
let onDecision = () => {}

async function stream(words) {
  let text = ''
  for (const word of words) {
    if (stop.signal.aborted) return
    text += word
    say({ type: 'word', text: word })
    await sleep(10)
  }
  say({ type: 'said', text })
}

function* count() {
  for (let n = 1; ; n++) yield `${n} `
}

async function saveNote(text) {
  const id = crypto.randomUUID()
  say({ type: 'write', id, path: 'note.txt', text })
  const isAllowed = await new Promise((resolve) => (onDecision = resolve))
  if (isAllowed) writeFileSync('note.txt', text)
  say({ type: 'result', id, ok: isAllowed, text: isAllowed ? 'Saved.' : 'Not saved.' })
}

async function reply({ id, text }) {
  stop = new AbortController()
  heard++
  say({ type: 'started', id })
  if (text.startsWith('note ')) await saveNote(`${text.slice(5)}\n`)
  else await stream(text === 'count' ? count() : [`Message ${heard}: `, text])
  say({ type: 'ended', stopped: stop.signal.aborted })
}

for await (const line of createInterface({ input: process.stdin })) {
  const message = JSON.parse(line)
  if (message.type === 'history') {
    heard = message.messages.filter(({ role }) => role === 'user').length
    say({ type: 'ready' })
  }
  if (message.type === 'message') void reply(message)
  if (message.type === 'decision') onDecision(message.allow)
  if (message.type === 'stop') stop.abort()
}
