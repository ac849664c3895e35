import type { ChatSummary, Client, Hit } from '@inkfirst/client'
import Link from 'next/link'
import { type ReactNode, useEffect, useState } from 'react'
import styles from './sidebar.module.css'

interface Props {
  client: Client
  text: string
  chats?: ChatSummary[]
}

const TYPING_MS = 200

export function SearchResults({ client, text, chats }: Props): ReactNode {
  const [{ hits, problem }, setFound] = useState<{ hits?: Hit[]; problem?: string }>({})

  useEffect(() => {
    const outdated = new AbortController()
    const fail = (error: Error): void => {
      if (!outdated.signal.aborted) setFound({ problem: error.message })
    }
    const timer = setTimeout(() => void client.search({ text }, outdated.signal).then(setFound, fail), TYPING_MS)
    return () => {
      clearTimeout(timer)
      outdated.abort()
    }
  }, [client, text])

  return (
    <>
      {problem && <p className="error">{problem}</p>}
      {hits?.length === 0 && <p className="muted">Nothing found</p>}
      {hits?.map(({ chat, item, snippet }) => (
        <Link key={`${chat} ${item}`} href={`/chat/${chat}`} prefetch={false} className={styles.hit}>
          <span>{chats?.find(({ id }) => id === chat)?.title}</span>
          <span className="muted">{snippet}</span>
        </Link>
      ))}
    </>
  )
}
