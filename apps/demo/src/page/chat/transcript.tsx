import { type FollowedView, joinContinued, type Snapshot } from '@inkfirst/client'
import { ArrowDown, MessageSquare } from 'lucide-react'
import { type ReactNode, useCallback, useEffect, useLayoutEffect, useRef, useState } from 'react'
import { Virtualizer, type VirtualizerHandle } from 'virtua'
import { ItemRow } from '../items/item.tsx'
import { Empty } from '../ui/callout.tsx'
import { attempt } from '../ui/toast.tsx'
import { Elapsed, Took } from '../usage/elapsed.tsx'
import { type Jump, useActions } from './actions.ts'
import { ContinueButton } from './continue.tsx'
import { UnsentMessage, useUnsent } from './outbox.tsx'
import { activityOf, rowsOf, shownItems, shows } from './rows.ts'
import { usePinned } from './use-pinned.ts'

/** The height of `.transcript-start`. */
const START = 40
/** The next page is asked for this many pixels before it is needed. */
const AHEAD = 1500

type Props = FollowedView & { snapshot: Snapshot; jump: Jump }

export function Transcript({ snapshot, outbox, connection, hint, jump }: Props): ReactNode {
  const actions = useActions()
  const { items, older, newer, status, state } = snapshot
  const [scroller, list] = [useRef<HTMLDivElement>(null), useRef<VirtualizerHandle>(null)]
  const [isAtEnd, pin] = usePinned(scroller, jump.item === undefined, !newer)
  const [folded, setFolded] = useState<ReadonlySet<number>>(new Set())
  const fold = useCallback((id: number) => setFolded((ids) => toggled(ids, id)), [])
  const rows = rowsOf(joinContinued(shownItems(items, state), state.turnOpen && !newer && status !== 'failed'), folded)
  const unsent = useUnsent(outbox, state)
  const isBusy = connection === 'live' && (status === 'working' || status === 'waiting')

  // When rows are added at the start, the view must hold its place from the end.
  const first = useRef(items[0]?.id)
  const shift = first.current !== undefined && items[0] !== undefined && items[0].id < first.current
  useLayoutEffect(() => void (first.current = items[0]?.id))

  useLayoutEffect(() => {
    const index = rows.findIndex(({ item }) => shows(item, jump.item))
    if (index >= 0) list.current?.scrollToIndex(index, { align: 'start', offset: -96 })
  }, [jump])
  useEffect(() => actions.toEnd.subscribe(() => pin.toEnd()), [actions, pin])

  const isPaging = useRef(false)
  const onMove = (): void => {
    pin.hold()
    const box = scroller.current
    if (!box || isPaging.current || connection !== 'live') return
    const isNearEnd = box.scrollHeight - box.scrollTop - box.clientHeight < AHEAD
    const paging =
      older && box.scrollTop < AHEAD ? actions.chat.loadOlder() : newer && isNearEnd && actions.chat.loadNewer()
    isPaging.current = Boolean(paging)
    if (paging) attempt(paging.finally(() => (isPaging.current = false)))
  }

  return (
    <div className="transcript-frame">
      <div ref={scroller} className="transcript" role="region" aria-label="Conversation" tabIndex={0}>
        <div className="transcript-start">
          {older && (
            <button className="button quiet" onClick={() => attempt(actions.chat.loadOlder())}>
              Show earlier
            </button>
          )}
        </div>
        <div onClickCapture={({ target }) => (target as Element).closest('[aria-expanded]') && pin.release()}>
          <Virtualizer
            ref={list}
            scrollRef={scroller}
            data={rows}
            shift={shift}
            startMargin={START}
            itemSize={72}
            bufferSize={600}
            keepMounted={rows.flatMap(({ item }, index) =>
              item.kind === 'prompt' && item.status === 'open' ? index : [],
            )}
            onScroll={onMove}
            onResize={onMove}
          >
            {({ item, depth, steps }) => (
              <ItemRow
                key={item.id}
                item={item}
                depth={depth}
                steps={steps}
                activity={isBusy ? activityOf(item, state) : undefined}
                isTarget={shows(item, jump.item)}
                isFolded={folded.has(item.id)}
                onFold={fold}
              />
            )}
          </Virtualizer>
        </div>
        <div className="transcript-end">
          {items.length + unsent.length === 0 && (
            <Empty icon={MessageSquare} title="Nothing here yet">
              Send a message to begin.
            </Empty>
          )}
          {isBusy && status === 'working' && !newer && (
            <p className="activity">
              {state.stopping ? 'Stopping…' : (hint ?? 'Working…')}{' '}
              {state.turnOpen && state.turnStartedAt && <Elapsed since={state.turnStartedAt} />}
            </p>
          )}
          {status === 'idle' && !newer && !state.interrupted && (
            <Took from={state.turnStartedAt} to={state.turnEndedAt} />
          )}
          {state.interrupted && status === 'idle' && !newer && <ContinueButton agent={state.settings.agent} />}
          {unsent.map((message) => (
            <UnsentMessage key={message.id} {...message} />
          ))}
        </div>
      </div>
      {(newer || !isAtEnd) && (
        <button className="button to-end" onClick={() => actions.showEnd()}>
          <ArrowDown /> {status === 'waiting' ? 'The agent needs you' : 'Latest'}
        </button>
      )}
    </div>
  )
}

function toggled(ids: ReadonlySet<number>, id: number): Set<number> {
  const next = new Set(ids)
  if (!next.delete(id)) next.add(id)
  return next
}
