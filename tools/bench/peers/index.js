import { BACKGROUND_CONTEXT as context } from '@earendil-works/chord/context'
import { createRegistry, Harness } from '@earendil-works/pi-durable'
import { openNodeJsonlStorage } from '@earendil-works/pi-durable/storage/jsonl/node'
import { createModels } from '@earendil-works/pi-ai/models'

export { DurableStreamTestServer, FileBackedStreamStore } from '@durable-streams/server'
export { SessionManager } from '@mariozechner/pi-coding-agent'

// Durable Streams logs each store that it opens, and pi-durable is made for Node 22.
console.info = console.warn = () => {}
Promise.withResolvers ??= () => {
  const parts = {}
  parts.promise = new Promise((resolve, reject) => Object.assign(parts, { resolve, reject }))
  return parts
}

/** One commit for each event, on its JSONL storage. Its SQLite storage needs Node 22. */
export async function openPiDurable(folder) {
  const storage = await openNodeJsonlStorage(folder, context, { fsync: true })
  const harness = await Harness.open(storage, { models: createModels(), registry: createRegistry() }, context)
  return {
    async chat() {
      const chat = await harness.createConversation({ ownership: { kind: 'ownerless' } }, context)
      return (data) => chat.commit((tx) => tx.appendEntry(chat.id, { kind: 'bench.event', data }), context)
    },
    close: () => harness.close(context),
  }
}
