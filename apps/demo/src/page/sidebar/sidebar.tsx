import { Archive, Search, SquarePen } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useState } from 'react'
import { folderName, shortcut } from '../lib/format.ts'
import { isDrawerOpen } from '../lib/panels.ts'
import { linkTo } from '../lib/route.ts'
import { saved, useStore } from '../lib/store.ts'
import { BellButton } from '../news/bell.tsx'
import { IconButton } from '../ui/buttons.tsx'
import { ChatList } from './chat-list.tsx'
import { learnAllChats, useChats, useProjects } from './chats.ts'
import { Hits } from './hits.tsx'
import { ImportAll } from './import-all.tsx'
import { ThemeButton } from './theme.tsx'

const PAGE = 100

const chosenProject = saved('project', '')

export function Sidebar({ current }: { current?: string }): ReactNode {
  const [query, setQuery] = useState('')
  const [archived, setArchived] = useState(false)
  const [limit, setLimit] = useState(PAGE)
  const project = useStore(chosenProject) || undefined
  const listing = useChats({ project, archived, limit })
  const clearOnEscape = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape' || !query) return
    event.preventDefault()
    setQuery('')
    document.getElementById('search')?.focus()
  }

  return (
    <nav className="sidebar" aria-label="Chats" onKeyDown={moveFocus}>
      <header>
        <span className="brand">Inkfirst</span>
        <span className="spacer" />
        <BellButton />
        <ThemeButton />
      </header>
      <a className="button new-chat" href={linkTo({})} onClick={() => isDrawerOpen.set(false)}>
        <SquarePen /> New chat
      </a>
      <label className="search">
        <Search />
        <input
          id="search"
          type="search"
          aria-label="Search"
          placeholder="Search all chats"
          autoComplete="off"
          value={query}
          onChange={(event) => setQuery(event.target.value)}
          onKeyDown={clearOnEscape}
        />
        {!query && <kbd aria-hidden>{shortcut('K')}</kbd>}
      </label>
      <div className="filters">
        <ProjectFilter project={project} />
        <IconButton
          icon={Archive}
          label="Archived chats"
          aria-pressed={archived}
          onClick={() => setArchived(!archived)}
        />
      </div>
      <div className="listing" onKeyDown={clearOnEscape}>
        {query.trim() ? (
          <Hits text={query.trim()} project={project} />
        ) : (
          <ChatList {...listing} current={current} archived={archived} onMore={() => setLimit(limit + PAGE)} />
        )}
      </div>
      {listing.isOffline && <p className="sidebar-note warning">Can’t reach the server. Reconnecting…</p>}
      <ImportAll hasOld={listing.chats?.some(({ old }) => old) ?? false} />
    </nav>
  )
}

function ProjectFilter({ project = '' }: { project?: string }): ReactNode {
  const projects = [...new Set([...useProjects(), project])].filter(Boolean)
  const nameOf = (path: string): string =>
    projects.some((other) => other !== path && folderName(other) === folderName(path)) ? path : folderName(path)
  return (
    <select
      aria-label="Project"
      value={project}
      onChange={(event) => chosenProject.set(event.target.value)}
      onFocus={() => void learnAllChats().catch(() => {})}
    >
      <option value="">All projects</option>
      {projects.map((path) => (
        <option key={path} value={path}>
          {nameOf(path)}
        </option>
      ))}
    </select>
  )
}

/** The arrows go from the search box through the rows. */
function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>('#search, .row')]
  const at = stops.indexOf(event.target as HTMLElement)
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key]
  if (at < 0 || !step) return
  event.preventDefault()
  stops[at + step]?.focus()
}
