import type { ChatSummary, Client } from '@inkfirst/client'
import Link from 'next/link'
import { useParams, useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import { Icon } from './icon'
import styles from './sidebar.module.css'

export function ChatList({ client, chats }: { client: Client; chats: ChatSummary[] }): ReactNode {
  const router = useRouter()
  const shown = useParams().id

  async function remove({ id, title }: ChatSummary): Promise<void> {
    if (!confirm(`Delete "${title}"?`)) return
    await client.remove(id)
    if (id === shown) router.push('/')
  }

  if (chats.length === 0) return <p className="muted">No chats yet</p>
  return chats.map((chat) => (
    <div key={chat.id} className={styles.chat}>
      <Link href={`/chat/${chat.id}`} prefetch={false} aria-current={chat.id === shown && 'page'}>
        {chat.title}
      </Link>
      {chat.status === 'working' && <span className="working" role="img" aria-label="Working" />}
      {chat.status === 'waiting' && <span className={styles.waiting}>Needs you</span>}
      <button
        className="icon"
        aria-label={`Delete ${chat.title}`}
        onClick={() => void remove(chat).catch((error: Error) => alert(error.message))}
      >
        <Icon name="trash" />
      </button>
    </div>
  ))
}
