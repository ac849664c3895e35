import { ClientError, type Snapshot } from '@inkfirst/client'
import { ArrowDown, ArrowUp, Pencil, Play, Undo2, X } from 'lucide-react'
import { memo, type ReactNode, useState } from 'react'
import { focusComposer } from '../composer/composer.tsx'
import { attachmentsOf, contentOf, textOf } from '../composer/draft.ts'
import { client } from '../lib/client.ts'
import { count } from '../lib/format.ts'
import { IconButton } from '../ui/buttons.tsx'
import { TextDialog } from '../ui/text-dialog.tsx'
import { attempt } from '../ui/toast.tsx'
import { useActions } from './actions.ts'

type Waiting = Snapshot['state']['queue'][number]

const LABELS = { queued: 'Queued', paused: 'Paused', doubtful: 'Held' }

/** The messages that wait in the journal. */
export const Queue = memo(function Queue({ queue }: { queue: Waiting[] }): ReactNode {
  const { id } = useActions()
  const [editing, setEditing] = useState<Waiting>()
  // The chat's state has only a preview of a large message.
  const edit = async (message: Waiting): Promise<void> =>
    setEditing(message.stored ? { ...message, content: (await client.waiting(id, message.id)).content } : message)
  return (
    <>
      <Cards queue={queue} onEdit={(message) => attempt(edit(message))} />
      {editing && <EditWaiting message={editing} onClose={() => setEditing(undefined)} />}
    </>
  )
})

/** It stays open if the message starts to run meanwhile, and the edit then goes to the message box. */
function EditWaiting({ message, onClose }: { message: Waiting; onClose: () => void }): ReactNode {
  const { id, draft } = useActions()
  const save = async (edited: string): Promise<void> => {
    const content = contentOf(edited, attachmentsOf(message.content))
    try {
      await client.editWaiting(id, message.id, { content })
    } catch (error) {
      if (!(error instanceof ClientError && error.code === 'conflict')) throw error
      draft.add(content)
      attempt(Promise.reject(new Error('That message had already left the queue. Your edit is in the message box.')))
    }
  }
  const initial = textOf(message.content)
  return (
    <TextDialog
      title="Edit waiting message"
      label="Your message"
      action="Save"
      initial={initial}
      onSubmit={save}
      onClose={onClose}
    />
  )
}

type Edit = { onEdit: (message: Waiting) => void }

function Cards({ queue, onEdit }: { queue: Waiting[] } & Edit): ReactNode {
  const { id } = useActions()
  const paused = queue.filter(({ held }) => held === 'paused').length
  if (queue.length === 0) return null
  return (
    <section className="queue" aria-label="Waiting messages">
      {paused > 0 && (
        <header>
          <span>{count(paused, 'paused message')} won’t be sent until you resume.</span>
          <button className="button" onClick={() => attempt(client.resumeQueue(id).then(focusComposer))}>
            <Play /> Resume
          </button>
        </header>
      )}
      <ol>
        {queue.map((message, index) => (
          <Card key={message.id} message={message} index={index} isLast={index === queue.length - 1} onEdit={onEdit} />
        ))}
      </ol>
    </section>
  )
}

function Card({
  message,
  index,
  isLast,
  onEdit,
}: { message: Waiting; index: number; isLast: boolean } & Edit): ReactNode {
  const actions = useActions()
  const { id, content, held = 'queued' } = message
  const [text, attachments] = [textOf(content), attachmentsOf(content)]
  const move = (to: number): void => attempt(client.editWaiting(actions.id, id, { index: to }))
  return (
    <li>
      <span className={`tag ${held}`}>{LABELS[held]}</span>
      <div className="queue-text">
        <p>{text}</p>
        {attachments.length > 0 && <small>{count(attachments.length, 'attachment')}</small>}
        {held === 'doubtful' && <small>A lost line may have run this already, so it never runs from here.</small>}
      </div>
      {held === 'doubtful' ? (
        <IconButton icon={Undo2} label="Move to the message box" onClick={() => attempt(actions.takeBack(id))} />
      ) : (
        <>
          <IconButton icon={ArrowUp} label="Move up" disabled={index === 0} onClick={() => move(index - 1)} />
          <IconButton icon={ArrowDown} label="Move down" disabled={isLast} onClick={() => move(index + 1)} />
          <IconButton icon={Pencil} label="Edit" onClick={() => onEdit(message)} />
        </>
      )}
      <IconButton
        icon={X}
        label="Remove"
        onClick={() => attempt(client.withdraw(actions.id, id).then(focusComposer))}
      />
    </li>
  )
}
