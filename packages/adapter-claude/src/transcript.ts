import { randomUUID } from 'node:crypto'
import type { HistoryMessage } from '@inkfirst/core'

interface TranscriptLine {
  type: 'user' | 'assistant'
  uuid: string
  parentUuid: string | null
  isSidechain: false
  sessionId: string
  cwd?: string
  timestamp: string
  message: HistoryMessage & { id?: string }
}

/** A history as the lines of a Claude Code transcript, in one unbroken chain. */
export function claudeTranscript(history: HistoryMessage[], cwd?: string): TranscriptLine[] {
  const sessionId = randomUUID()
  let parentUuid: string | null = null
  return history.map(({ timestamp = new Date().toISOString(), ...said }) => {
    const uuid = randomUUID()
    const message =
      said.role === 'user' ? said : { id: `msg_${uuid}`, ...said, content: said.content.map(withValidName) }
    const line = { type: said.role, uuid, parentUuid, isSidechain: false as const, sessionId, cwd, timestamp, message }
    parentUuid = uuid
    return line
  })
}

/** Another agent's tools may have names that Anthropic's API refuses. */
function withValidName<T extends object>(block: T): T {
  return 'name' in block
    ? {
        ...block,
        name:
          String(block.name)
            .replace(/[^\w-]/g, '_')
            .slice(0, 128) || 'tool',
      }
    : block
}
