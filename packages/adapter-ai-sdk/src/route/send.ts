import { hasCode, InkfirstError, isParked, textContent } from '@inkfirst/core'
import type { ScopedHost, SendInput } from '@inkfirst/host'
import { messageIdOf, type Send } from '../protocol.ts'
import { unless } from '../unless.ts'
import { FIRST_PAGE, itemsSince } from './find.ts'
import { isMessage, sendOf } from './messages.ts'
import { messageOf, sendable } from './user-parts.ts'

/** Sends, edits or regenerates one message. A new id creates the chat. */
export async function send(host: ScopedHost, id: string, agent: string, given: Send): Promise<void> {
  const { metadata, body, steer } = given
  const said = messageOf(given.parts, { isStored: given.action === 'regenerate' })
  // `useChat` has no queue in view, so a message that waited behind an approval would look like a hang.
  const message = { id: given.id, ...said, metadata, body, steer, dismiss: true }
  const sendNew = (): Promise<void> => host.send(id, message, { create: { agent } })
  if (given.action === 'send') return sendNew()
  await resend(host, id, message, given.action === 'edit').catch((error: unknown) => {
    if (!hasCode(error, 'not_found')) throw error
    return sendNew()
  })
}

/** Regenerating runs what the journal holds, and the client's copy only if the message never got there. */
async function resend(host: ScopedHost, id: string, message: SendInput, isEdit: boolean): Promise<void> {
  const isSame = (send: string): boolean => messageIdOf(send) === messageIdOf(message.id)
  const snapshot = await host.read(id, FIRST_PAGE)
  const waiting = snapshot.state.queue.find((other) => isSame(other.id))
  if (waiting) {
    if (waiting.id === message.id) return
    if (!waiting.held) throw new InkfirstError('busy', 'The message waits for its turn. Stop the chat to change it')
    const again = async (): Promise<SendInput> => {
      const { content } = await host.waiting(id, waiting.id)
      return { ...message, content, metadata: waiting.metadata, details: waiting.details, bodyFrom: waiting.id }
    }
    await host.send(id, isEdit ? message : await again())
    await host.withdraw(id, waiting.id).catch(unless('conflict'))
    return
  }

  const [item] = await itemsSince(host, id, snapshot, isSame)
  if (!item || !isMessage(item) || !isSame(sendOf(item))) return host.send(id, message)
  if (item.send === message.id) return
  // To `useChat`, a turn that waits for an answer has ended.
  if (isParked(snapshot.state)) await host.stop(id, { turn: snapshot.state.turn! }).then(() => host.settled(id))
  const content = [...(item.attachments ?? []), ...textContent(item.text)]
  await host.rewind(
    id,
    item.id,
    isEdit
      ? message
      : { ...message, content, metadata: item.metadata, details: sendable(item.details), bodyFrom: item.send },
  )
}
