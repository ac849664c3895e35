import type { Outgoing, Snapshot } from '@inkfirst/client'
import { type ReactNode, useEffect } from 'react'
import { focusComposer } from '../composer/composer.tsx'
import { attachmentsOf, textOf } from '../composer/draft.ts'
import { Attachments } from '../items/attachments.tsx'
import { useStore } from '../lib/store.ts'
import { useActions } from './actions.ts'

type Message = Pick<Outgoing, 'id' | 'content' | 'steer' | 'error'> & Partial<Pick<Outgoing, 'status'>>

/** The messages that an earlier visit left unsent, followed by the client's outbox. */
export function useUnsent(outbox: Outgoing[], { sends, queue }: Snapshot['state']): Message[] {
  const { draft } = useActions()
  const left = useStore(draft.unsent).filter(({ id }) => !outbox.some((message) => message.id === id))
  const hasLanded = ({ id }: Message): boolean =>
    queue.some((message) => message.id === id) || sends.some(([send]) => send === id)
  // A chat remembers only its last sends, so a saved message that did arrive is dropped now. Later it would look unsent.
  useEffect(() => left.filter(hasLanded).forEach(({ id }) => draft.forget(id)))
  return [...left.filter((message) => !hasLanded(message)), ...outbox]
}

/** A message that the journal lacks. It never looks sent. */
export function UnsentMessage({ id, content, steer, status, error }: Message): ReactNode {
  const actions = useActions()
  const edit = (): void => {
    actions.draft.add(content)
    actions.discard(id)
    focusComposer()
  }
  return (
    <div className="unsent message">
      <Attachments attachments={attachmentsOf(content)} />
      <p className="bubble">{textOf(content)}</p>
      {status === 'sending' ? (
        <small>{error ? 'Not sent yet. Retrying…' : 'Sending…'}</small>
      ) : (
        <div className="buttons end">
          <small className="error" role="alert">
            Not sent. {status === 'refused' ? error?.message : status === 'stopped' ? 'You stopped it.' : ''}
          </small>
          <button className="button" onClick={() => actions.send({ id, content, steer })}>
            Send again
          </button>
          <button className="button quiet" onClick={edit}>
            Edit
          </button>
          <button className="button quiet" onClick={() => actions.discard(id)}>
            Discard
          </button>
        </div>
      )}
    </div>
  )
}
