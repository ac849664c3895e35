import { resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { emitAll, HeldInput, OpenPrompts, Progress, rejectedSend } from '@inkfirst/adapter-kit'
import { fileOnDisk, type Preview, previewChanges } from '@inkfirst/adapter-kit/approvals'
import { checkFolder, killOrphans, startProgram } from '@inkfirst/adapter-kit/program'
import { type Agent, type AgentContext, InkfirstError, type Session, textOf } from '@inkfirst/core'
import { Message, translate } from './translate.ts'

const PROGRAM = fileURLToPath(new URL('program.js', import.meta.url))

export const noteTaker: Agent = { label: 'Note taker', start, recover: killOrphans }

function start({ cwd, sink, history }: AgentContext): Session {
  checkFolder(cwd)
  const program = startProgram(process.execPath, [PROGRAM], { cwd })
  const input = new HeldInput<object>()
  const prompts = new OpenPrompts()
  const progress = new Progress()
  let isBusy = false
  let isStopping = false
  let isKilled = false

  function deliver(message: object): void {
    isBusy = true
    program.write(message)
  }

  function askToWrite({ id, path, text }: Extract<Message, { type: 'write' }>): void {
    const preview = (): Preview =>
      previewChanges([{ kind: 'write', file: fileOnDisk(resolve(cwd, path)), after: text }], cwd)
    const { stamp, ...shown } = preview()
    const events = prompts.open(id, {
      prompt: { kind: 'approval', tool: 'write', input: { path, text }, ...shown },
      isStale: () => preview().stamp !== stamp,
      respond: (answer) => program.write({ type: 'decision', allow: answer?.decision === 'allow' }),
    })
    emitAll(sink, events)
  }

  async function receive(record: object): Promise<void> {
    const message = Message.safeParse(record).data
    if (!message) return
    emitAll(sink, translate(message))
    if (message.type === 'ready') input.release(deliver)
    if (message.type === 'write') askToWrite(message)
    if (message.type === 'ended') isBusy = false
    // A request can cross a Stop on its way here.
    if (isStopping) emitAll(sink, prompts.cancel())
    progress.notify()
    await sink.ready()
  }

  async function run(): Promise<void> {
    try {
      program.write({ type: 'history', messages: await history() })
      await program.read(receive)
    } finally {
      program.kill()
      await program.ended
      isBusy = false
      progress.notify()
    }
    if (isKilled) return
    const error = new InkfirstError('agent_failed', `The note taker ${await program.ended}`)
    if (input.drop().length > 0) sink.emit(rejectedSend(error))
    throw error
  }

  return {
    send: (id, content) => input.give({ type: 'message', id, text: textOf(content) }),
    answer: (key, answer) => emitAll(sink, prompts.answer(key, answer)),
    async interrupt() {
      isStopping = true
      if (input.drop().length > 0) sink.emit(rejectedSend())
      program.write({ type: 'stop' })
      emitAll(sink, prompts.cancel())
      while (isBusy) await progress.next()
    },
    kill() {
      isKilled = true
      program.kill()
    },
    exited: run(),
  }
}
