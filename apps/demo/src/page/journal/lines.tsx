import type { LinePreview } from '@inkfirst/client'
import { Check, Clock, TriangleAlert, Zap } from 'lucide-react'
import { memo, type ReactNode } from 'react'

export function Lines({ lines, synced }: { lines: LinePreview[]; synced: number }): ReactNode {
  return (
    <>
      <div className="lines" role="group" aria-label="The last lines" tabIndex={0}>
        <ol>
          {lines.map((line) => (
            <Line key={line.seq} {...line} isSynced={line.seq <= synced} />
          ))}
        </ol>
      </div>
      <ul className="legend">
        <li>
          <Zap className="structural" /> Synced, then shown
        </li>
        <li>
          <Clock className="warning" /> Sync due
        </li>
        <li>
          <Check className="success" /> Synced
        </li>
      </ul>
    </>
  )
}

const Line = memo(function Line({
  seq,
  type,
  structural,
  preview,
  isSynced,
}: LinePreview & { isSynced: boolean }): ReactNode {
  const isDamage = type === 'damage'
  return (
    <li className={isDamage ? 'damaged' : isSynced ? 'synced' : 'unsynced'} title={preview}>
      <span className="seq">{isDamage ? '' : seq}</span>
      <span className={structural ? 'type structural' : 'type'}>
        {structural && <Zap />}
        {type}
      </span>
      <span className="gist">{gistOf(preview)}</span>
      {isDamage ? (
        <TriangleAlert role="img" aria-label="Damaged" />
      ) : isSynced ? (
        <Check className="success" role="img" aria-label="Synced" />
      ) : (
        <Clock className="warning" role="img" aria-label="Not yet synced" />
      )}
    </li>
  )
})

/** A preview is the start of some JSON, so it can't be parsed. */
function gistOf(preview: string): string {
  const [, words] =
    /"(?:text|thinking|name|outcome|status|decision|title|agent)":"((?:[^"\\]|\\.)*)/.exec(preview) ?? []
  return words ?? preview.replace(/^\{|\}$|"/g, '')
}
