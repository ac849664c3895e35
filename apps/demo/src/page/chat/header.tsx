import type { Snapshot, Status } from '@inkfirst/client'
import { ScrollText } from 'lucide-react'
import { memo, type ReactNode } from 'react'
import { about, modeLabel } from '../lib/agents.ts'
import { compact, folderName, number } from '../lib/format.ts'
import { isJournalOpen } from '../lib/panels.ts'
import { useStore } from '../lib/store.ts'
import { DrawerButton } from '../ui/buttons.tsx'
import { StatusMark } from '../ui/status-mark.tsx'
import type { Settings } from './agent-fields.tsx'
import { ChatMenu } from './menu.tsx'

type Usage = Snapshot['state']['usage']

interface Props {
  title: string
  /** Absent while the connection is lost, when it may no longer be true. */
  status?: Status
  settings?: Settings
  inForce?: Snapshot['state']['inForce']
  usage?: Usage
}

export const Header = memo(function Header({ title, status, settings, inForce, usage }: Props): ReactNode {
  const showsJournal = useStore(isJournalOpen)
  const model = inForce?.model ?? settings?.options?.model
  const mode = inForce?.permissionMode ?? settings?.options?.permissionMode
  return (
    <header className="chat-header">
      <DrawerButton />
      <div className="chat-title">
        <h1>{title}</h1>
        {settings && (
          <p className="facts">
            <span>{about(settings.agent).name}</span>
            {mode && <span title={`Permissions: ${mode}`}>{modeLabel(mode)}</span>}
            {model && <span>{model}</span>}
            {settings.cwd && <span title={settings.cwd}>{folderName(settings.cwd)}</span>}
            {usage && <Totals {...usage} />}
            {settings.archived && <span>Archived</span>}
          </p>
        )}
      </div>
      <span role="status">{status && <StatusMark status={status} />}</span>
      {settings && (
        <>
          <button className="button quiet" aria-pressed={showsJournal} onClick={() => isJournalOpen.set(!showsJournal)}>
            <ScrollText /> <span className="wide-only">Journal</span>
          </button>
          <ChatMenu title={title} settings={settings} isBusy={status === 'working' || status === 'waiting'} />
        </>
      )}
    </header>
  )
})

function Totals({ inputTokens, outputTokens, cacheReadTokens = 0, cacheWriteTokens = 0, costUsd }: Usage): ReactNode {
  const input = inputTokens + cacheReadTokens + cacheWriteTokens
  if (input + outputTokens === 0) return null
  const detail = `${number(input)} tokens in (${number(cacheReadTokens)} from the cache), ${number(outputTokens)} out`
  return (
    <>
      <span title={detail}>
        {compact(input)} tokens in, {compact(outputTokens)} out
      </span>
      {costUsd ? <span>{costUsd < 0.01 ? '<$0.01' : `$${costUsd.toFixed(2)}`}</span> : null}
    </>
  )
}
