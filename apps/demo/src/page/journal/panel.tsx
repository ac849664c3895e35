import type { LinePreview } from '@inkfirst/client'
import { X } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { changes, shownCursor } from '../lib/changes.ts'
import { client, messageOf } from '../lib/client.ts'
import { count, number } from '../lib/format.ts'
import { useRefresh } from '../lib/hooks.ts'
import { isJournalOpen } from '../lib/panels.ts'
import { useStore } from '../lib/store.ts'
import { IconButton } from '../ui/buttons.tsx'
import { Lines } from './lines.tsx'
import { Mirrors } from './mirrors.tsx'

/** Shorter than the 250 ms between timed fsyncs, so that lines are seen to wait for one. */
const GAP_MS = 150
const LINES = 80

export function JournalPanel({ chat }: { chat: string }): ReactNode {
  const [{ lines, synced }, setEnd] = useState<{ lines: LinePreview[]; synced: number }>({ lines: [], synced: 0 })
  const [problem, setProblem] = useState('')
  const cursor = useStore(shownCursor)
  const read = async (): Promise<boolean> => {
    try {
      const end = await client.lines(chat, LINES)
      setEnd(end)
      setProblem('')
      // A timed fsync has no event, so lines that wait for one are read again.
      return cursor !== undefined && end.synced < lastSeq(end.lines)
    } catch (error) {
      setProblem(messageOf(error))
      return false
    }
  }
  useRefresh(read, `${cursor} ${useStore(changes)}`, GAP_MS)

  const written = lastSeq(lines)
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

/** A damaged stretch has a `seq` between two whole numbers. */
function lastSeq(lines: LinePreview[]): number {
  return Math.floor(lines.at(-1)?.seq ?? 0)
}
