import type { LinePreview } from '@inkfirst/client'
import { X } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { client, messageOf } from '../lib/client.ts'
import { count, number } from '../lib/format.ts'
import { usePoll } from '../lib/hooks.ts'
import { isJournalOpen } from '../lib/panels.ts'
import { IconButton } from '../ui/buttons.tsx'
import { Lines } from './lines.tsx'
import { Mirrors } from './mirrors.tsx'

/** Faster than the 250 ms between timed fsyncs, so that lines are seen to wait for one. */
const POLL_MS = 150
const LINES = 80

export function JournalPanel({ chat }: { chat: string }): ReactNode {
  const [{ lines, synced }, setEnd] = useState<{ lines: LinePreview[]; synced: number }>({ lines: [], synced: 0 })
  const [problem, setProblem] = useState('')
  const written = Math.floor(lines.at(-1)?.seq ?? 0)
  const poll = async (): Promise<void> => {
    try {
      // A quiet chat costs one line a poll.
      const end = await client.lines(chat, 1)
      if (end.synced !== synced || end.lines[0]?.seq !== lines.at(-1)?.seq) setEnd(await client.lines(chat, LINES))
      setProblem('')
    } catch (error) {
      setProblem(messageOf(error))
    }
  }
  usePoll(poll, POLL_MS, chat)

  const onDisk = Math.min(synced, written)
  return (
    <aside className="journal" aria-label="Journal">
      <header>
        <h2>Journal</h2>
        <IconButton icon={X} label="Close the journal" onClick={() => isJournalOpen.set(false)} />
      </header>
      <p className="muted">The chat is one file. Each line is written there first, and only then shown.</p>
      <dl className="gauges">
        <div>
          <dt>Written</dt>
          <dd>
            {number(written)} <small>safe from a crash</small>
          </dd>
        </div>
        <div className={onDisk < written ? 'behind' : 'level'}>
          <dt>Synced to disk</dt>
          <dd>
            {number(onDisk)}{' '}
            <small>{onDisk < written ? `${count(written - onDisk, 'line')} to go` : 'safe from a power cut'}</small>
          </dd>
        </div>
      </dl>
      {problem && <p className="problem">{problem}</p>}
      <Lines lines={lines} synced={synced} />
      <Mirrors />
    </aside>
  )
}
