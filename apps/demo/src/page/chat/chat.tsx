import { useFollowedChat } from '@inkfirst/client/react'
import { type ReactNode, useEffect, useLayoutEffect, useMemo } from 'react'
import { Composer } from '../composer/composer.tsx'
import { about } from '../lib/agents.ts'
import { shownCursor } from '../lib/changes.ts'
import { client } from '../lib/client.ts'
import type { Route } from '../lib/route.ts'
import { useStore } from '../lib/store.ts'
import { openTitle } from '../news/tab-title.tsx'
import { TextDialog } from '../ui/text-dialog.tsx'
import { attempt } from '../ui/toast.tsx'
import { ActionsContext, ChatActions, useActions } from './actions.ts'
import { Grants } from './grants.tsx'
import { Header } from './header.tsx'
import { firstMessages } from './new-chat.tsx'
import { Queue } from './queue.tsx'
import { Transcript } from './transcript.tsx'
import { Banner, Unopened } from './trouble.tsx'

export function Chat({ id, place }: { id: string; place: Route }): ReactNode {
  const { chat, ...view } = useFollowedChat(client, id)
  const actions = useMemo(() => new ChatActions(chat), [chat])
  const jump = useStore(actions.jump)
  useLayoutEffect(() => {
    const first = firstMessages.get(id)
    firstMessages.delete(id)
    if (first) actions.send(first)
    if (place.item) attempt(actions.jumpTo(place.item))
  }, [actions, id, place])

  const { connection, canStop } = view
  const snapshot = connection === 'deleted' ? undefined : view.snapshot
  const { title = '', status, state } = snapshot ?? {}
  useEffect(() => {
    openTitle.set(title)
    return () => openTitle.set('')
  }, [title])
  const cursor = connection === 'live' && status !== 'failed' ? snapshot?.cursor : undefined
  useEffect(() => shownCursor.set(cursor), [cursor])

  const agent = state ? about(state.settings.agent).name : 'the agent'
  return (
    <ActionsContext value={actions}>
      <main className="chat">
        <Header
          title={title}
          status={connection === 'live' ? status : undefined}
          settings={state?.settings}
          inForce={state?.inForce}
          usage={state?.usage}
        />
        {snapshot && jump ? <Transcript {...view} snapshot={snapshot} jump={jump} /> : <Unopened {...view} />}
        {connection !== 'deleted' && (
          <div className="dock">
            {snapshot && <Banner {...view} snapshot={snapshot} />}
            {snapshot && <Grants grants={snapshot.grants} />}
            {state && <Queue queue={state.queue} />}
            <Composer
              draft={actions.draft}
              placeholder={canStop ? 'Queue a message for after this reply' : `Message ${agent}`}
              canStop={canStop}
              onSend={actions.sendDraft}
              onStop={actions.stop}
            />
          </div>
        )}
        <EditAndResend />
      </main>
    </ActionsContext>
  )
}

function EditAndResend(): ReactNode {
  const actions = useActions()
  const item = useStore(actions.editing)
  if (!item) return null
  return (
    <TextDialog
      title="Edit and resend"
      label="Your message"
      action="Resend"
      initial={item.text}
      note="This rewinds the chat to before the message. Files that the agent changed since then are not changed back."
      onSubmit={(text) => actions.resend(item, text)}
      onClose={() => actions.editing.set(undefined)}
    />
  )
}
