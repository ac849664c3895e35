import type { Status } from '@inkfirst/client'
import { ScrollText } from 'lucide-react'
import { memo, type ReactNode } from 'react'
import { useAgentName } from '../lib/agents.ts'
import { folderName } from '../lib/format.ts'
import { isJournalOpen } from '../lib/panels.ts'
import { useStore } from '../lib/store.ts'
import type { Options, Settings } from '../options/options.ts'
import { Pickers } from '../options/pickers.tsx'
import { DrawerButton } from '../ui/buttons.tsx'
import { StatusMark } from '../ui/status-mark.tsx'
import { ChatMenu } from './menu.tsx'

interface Props {
  title: string
  /** Absent while the connection is lost, when it may no longer be true. */
  status?: Status
  settings?: Settings
  inForce?: Options
}

export const Header = memo(function Header({ title, status, settings, inForce = {} }: Props): ReactNode {
  const showsJournal = useStore(isJournalOpen)
  const agent = useAgentName(settings?.agent)
  const isBusy = status === 'working' || status === 'waiting'
  return (
    <header className="chat-header">
      <DrawerButton />
      <h1>{title}</h1>
      {settings && (
        <div className="facts">
          <span>{agent}</span>
          {settings.cwd && (
            <span className="wide-only" title={settings.cwd}>
              {folderName(settings.cwd)}
            </span>
          )}
          {settings.archived && <span>Archived</span>}
          <Pickers settings={settings} inForce={inForce} isBusy={isBusy} />
        </div>
      )}
      <span role="status">{status && <StatusMark status={status} />}</span>
      {settings && (
        <>
          <button className="button quiet" aria-pressed={showsJournal} onClick={() => isJournalOpen.set(!showsJournal)}>
            <ScrollText /> <span className="wide-only">Journal</span>
          </button>
          <ChatMenu title={title} settings={settings} isBusy={isBusy} />
        </>
      )}
    </header>
  )
})
