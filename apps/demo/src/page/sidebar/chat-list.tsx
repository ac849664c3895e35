import type { ChatSummary } from '@inkfirst/client'
import { Fragment, type ReactNode } from 'react'
import { useAgentName } from '../lib/agents.ts'
import { folderName, period } from '../lib/format.ts'
import { isDrawerOpen } from '../lib/panels.ts'
import { linkTo } from '../lib/route.ts'
import { useStore } from '../lib/store.ts'
import { news, NEWS_WORDS } from '../news/news.ts'
import { StatusMark } from '../ui/status-mark.tsx'
import type { Listing } from './chats.ts'

type Props = Listing & { current?: string; archived: boolean; onMore: () => void }

export function ChatList({ chats, hasMore, isOffline, current, archived, onMore }: Props): ReactNode {
  if (!chats) return isOffline ? null : <p className="sidebar-note">Looking for chats…</p>
  if (chats.length === 0) {
    const text = archived ? 'No archived chats.' : 'No chats yet. Old ones from Claude Code and Codex show up here too.'
    return <p className="sidebar-note">{text}</p>
  }
  const headings = chats.map(({ modified }) => (archived ? 'Archived' : period(modified)))
  return (
    <>
      {chats.map((chat, index) => (
        <Fragment key={chat.id}>
          {headings[index] !== headings[index - 1] && <h2>{headings[index]}</h2>}
          <Row chat={chat} isCurrent={chat.id === current} isLive={!isOffline} />
        </Fragment>
      ))}
      {hasMore && (
        <button className="button quiet more" onClick={onMore}>
          More chats
        </button>
      )}
    </>
  )
}

function Row({ chat, isCurrent, isLive }: { chat: ChatSummary; isCurrent: boolean; isLive: boolean }): ReactNode {
  const { id, title, status, agent, cwd, old } = chat
  const agentName = useAgentName(agent)
  const unseen = useStore(news)[id]
  return (
    <a
      className="row"
      href={linkTo({ chat: id })}
      aria-current={isCurrent && 'page'}
      onClick={() => isDrawerOpen.set(false)}
    >
      <span className="row-title">{title}</span>
      <span className="row-facts">
        <span title={cwd}>{[agentName, cwd && folderName(cwd)].filter(Boolean).join(' · ')}</span>
        {isLive && status !== 'idle' && <StatusMark status={status} />}
        {status === 'idle' && unseen && <span className={`mark ${unseen}`}>{NEWS_WORDS[unseen]}</span>}
        {old && (
          <span className="tag" title="It is imported when you open it">
            Not imported
          </span>
        )}
      </span>
    </a>
  )
}
