import { type ChatView, loadState, validateEntry } from '@inkfirst/core'
import type { Command, Lookup } from '../commands.ts'
import { waiting } from '../decide/queue.ts'
import { salvagedContent } from './waiting.ts'

/** What a forwarded command came to, if the journal has its receipt. This reads all of it, so it is only for a retry. */
export async function earlierOutcome(view: ChatView, id: string, command: Command): Promise<Lookup | undefined> {
  for await (const { entries } of view.reader.after(0, view.cursor, { unwanted: 'delta' })) {
    const receipt = entries.map(validateEntry).find((entry) => entry.type === 'receipt' && entry.command === id)
    if (!receipt) continue
    if (command.type !== 'withdraw') return {}
    // The line before the receipt took the message off the queue.
    const { state } = await loadState(view.reader, { seq: receipt.seq - 2, cursor: view.cursor })
    return { content: await salvagedContent(view, waiting(state, command.send)) }
  }
  return undefined
}
