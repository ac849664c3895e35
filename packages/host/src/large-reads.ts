import type { ChatEntry, ChatView, LogReader } from '@inkfirst/core'
import { checked, weigh } from '@inkfirst/core/internal'
import { Lanes } from './lanes.ts'

/** In bytes of messages and tool results. Each reader has its own copy of what it reads, so a few who open a chat of photos at once would fill the heap. */
const LARGE_READ = 4 * 1024 * 1024

class TooLarge extends Error {}

const largeReads = new Lanes()

/** Runs a read at once. If it turns out to be large, it is given up and run again when no other large read is running. */
export async function takingTurnsIfLarge<T>(view: ChatView, read: (view: ChatView) => Promise<T>): Promise<T> {
  try {
    return await read({ ...view, reader: smallOnly(view.reader) })
  } catch (error) {
    if (!(error instanceof TooLarge)) throw error
  }
  return largeReads.run('all', () => read(view))
}

function smallOnly(reader: LogReader): LogReader {
  let bytes = 0
  async function* counted<T>(batches: AsyncIterable<T>, entriesOf: (batch: T) => unknown[]): AsyncGenerator<T> {
    for await (const batch of batches) {
      for (const entry of entriesOf(batch) as ChatEntry[]) if (entry.type === 'user') bytes += weigh(checked(entry))
      if (bytes > LARGE_READ) throw new TooLarge()
      yield batch
    }
  }
  return {
    after: (...range) => counted(reader.after(...range), ({ entries }) => entries),
    before: (seq) => counted(reader.before(seq), (entries) => entries),
    last: (options) => reader.last(options),
  }
}
