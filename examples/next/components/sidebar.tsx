'use client'

import { createClient } from '@inkfirst/client'
import { useChatList } from '@inkfirst/client/react'
import Link from 'next/link'
import { type MouseEvent, type ReactNode, useState } from 'react'
import { signOut } from '@/app/sign-in/actions'
import { ChatList } from './chat-list'
import { Icon } from './icon'
import { SearchResults } from './search-results'
import styles from './sidebar.module.css'
import { TokensUsed } from './tokens-used'

const PAGE = 50

export function Sidebar({ user }: { user: string }): ReactNode {
  // The tabs of one user share a connection for the list.
  const [client] = useState(() => createClient({ url: '/api/inkfirst', shareAs: user }))
  const [limit, setLimit] = useState(PAGE)
  const [query, setQuery] = useState('')
  const [isOpen, setOpen] = useState(false)
  const { chats, next, error } = useChatList(client, { limit })

  /** On a phone the open sidebar covers the chat. */
  function closeAtLink({ target }: MouseEvent): void {
    if ((target as Element).closest('a')) setOpen(false)
  }

  return (
    <aside className={styles.sidebar} data-open={isOpen} onClick={closeAtLink}>
      <header>
        <button className="icon" aria-label="Chats" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          <Icon name={isOpen ? 'close' : 'menu'} />
        </button>
        <strong>Assistant</strong>
        <Link href="/" prefetch={false} className="icon" aria-label="New chat" title="New chat">
          <Icon name="plus" />
        </Link>
      </header>
      <input
        type="search"
        aria-label="Search"
        placeholder="Search"
        value={query}
        onChange={(event) => setQuery(event.target.value)}
      />
      <nav>
        {error && <p className="error">{error.message}</p>}
        {query.trim() ? (
          <SearchResults client={client} text={query} chats={chats} />
        ) : (
          <>
            {chats && <ChatList client={client} chats={chats} />}
            {next && <button onClick={() => setLimit(limit + PAGE)}>Show more</button>}
          </>
        )}
      </nav>
      <footer>
        <div>
          <strong>{user}</strong>
          <TokensUsed chats={chats} />
        </div>
        <form action={signOut}>
          <button>Sign out</button>
        </form>
      </footer>
    </aside>
  )
}
