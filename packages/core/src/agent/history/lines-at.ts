import { leftOut } from '../../schema/attachment.ts'
import { type ChatEntry, contentOf, validateEntry } from '../../schema/events.ts'
import type { ChatView } from '../../read/read-items.ts'
import { type Described, undescribed } from './described.ts'
import { blocksOf, type HistoryMessage, isAttachment, mapBlocks } from './messages.ts'
import { NEAR, readBack } from './read-back.ts'

/** The lines with these numbers, newest first. One that is damaged is passed over. */
export async function* linesAt(view: ChatView, seqs: number[]): AsyncGenerator<ChatEntry> {
  const wanted = [...new Set(seqs)].sort((a, b) => a - b)
  while (wanted.length > 0) {
    let isFar = false
    for await (const entries of readBack(view, wanted.at(-1)! + 1)) {
      for (const entry of entries) {
        while (entry.seq <= (wanted.at(-1) ?? 0)) if (wanted.pop() === entry.seq) yield validateEntry(entry)
      }
      isFar = wanted.length === 0 || entries.at(-1)!.seq - wanted.at(-1)! > NEAR
      if (isFar) break
    }
    if (!isFar) return
  }
}

/** The messages with the bytes of their attachments, which are read from the journal now. */
export async function withAttachments(view: ChatView, messages: HistoryMessage[]): Promise<HistoryMessage[]> {
  const places = (blocksOf(messages).filter(isAttachment) as Described[]).map(({ at }) => at!)
  if (places.length === 0) return messages
  const data = new Map(places.map((at) => [String(at), '']))
  const seqs = places.map(([seq]) => seq)
  for await (const entry of linesAt(view, seqs)) {
    for (const [index, block] of contentOf(entry).entries()) {
      const at = String([entry.seq, index])
      if (block.type !== 'text' && data.has(at)) data.set(at, block.source.data)
    }
  }
  const loaded = (block: Described): ReturnType<typeof leftOut> => {
    const bytes = data.get(String(block.at))
    return bytes ? undescribed(block, bytes) : leftOut('is in a damaged part of the journal')
  }
  return mapBlocks(messages, (block) => (isAttachment(block) ? loaded(block as Described) : block))
}
