import assert from 'node:assert/strict'
import { isDeepStrictEqual } from 'node:util'
import { foldSnapshot, initialState, isOutage, type Snapshot } from '@inkfirst/core'
import { snapshotOf } from '@inkfirst/core/internal'
import { plain } from '../../real/client.ts'
import type { Shown } from '../follower.ts'
import type { Evidence } from './evidence.ts'

/** Nothing that was shown is lost, and all followers saw the journal's one order. */
export function auditShown({ journal, followers, calls }: Evidence): void {
  journal.forEach(({ seq }, index) => assert.equal(seq, index + 2, 'The journal has a gap'))
  for (const shown of followers) auditStream(shown, journal)

  const streamed = followers.flat().flatMap((shown) => (shown.event === 'snapshot' ? [shown.data] : []))
  const snapshots = [...streamed, ...calls.flatMap(({ snapshot }) => snapshot ?? [])]
  let folded = snapshotOf('', { state: initialState, cursor: '' }, { items: [], older: false, newer: false })
  for (const snapshot of snapshots.sort((a, b) => a.state.seq - b.state.seq)) {
    folded = foldSnapshot(folded, { entries: journal.slice(folded.state.seq - 1, snapshot.state.seq - 1), cursor: '' })
    assert(
      isDeepStrictEqual(contentOf(snapshot, snapshot.items.length), contentOf(folded, snapshot.items.length)),
      `A snapshot at line ${snapshot.state.seq} was shown, and is not what the journal has`,
    )
  }
}

function auditStream(stream: Shown[], journal: Evidence['journal']): void {
  let seq = 0
  for (const { event, data, host } of stream) {
    assert.notEqual(event, 'deleted', `${host} told a follower that the chat was deleted`)
    if (event === 'failure') assert(isOutage(data), `${host} failed a follower as ${data.code}`)
    if (event === 'snapshot') {
      assert(data.state.seq >= seq, `${host} took a follower back from line ${seq} to line ${data.state.seq}`)
      seq = data.state.seq
    }
    if (event !== 'entries') continue
    for (const entry of data) {
      assert.equal(entry.seq, ++seq, `A stream from ${host} has a gap or a repeat before line ${entry.seq}`)
      assert(
        isDeepStrictEqual(entry, plain(journal[seq - 2] ?? null)),
        `Line ${seq} was shown by ${host}, and is not what the journal has`,
      )
    }
  }
}

function contentOf({ items, queue, state }: Snapshot, lastItems: number): unknown {
  return plain([state.seq, queue, items.slice(items.length - lastItems)])
}
