import type { HistoryMessage, Snapshot } from '@inkfirst/core'
import { claudeTranscript } from './transcript.ts'

/** An export format: the result of `host.export(id)` as the lines of a transcript that `claude --resume` can open. */
export async function* claudeFormat(chat: {
  snapshot: Snapshot
  history(): Promise<HistoryMessage[]>
}): AsyncGenerator<string> {
  for (const line of claudeTranscript(await chat.history(), chat.snapshot.state.settings.cwd))
    yield `${JSON.stringify(line)}\n`
}
