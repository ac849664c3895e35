'use client'

import { useChat } from '@ai-sdk/react'
import type { ReactNode } from 'react'
import { Composer } from './composer'
import styles from './conversation.module.css'
import { Message } from './message'
import { useConnectedChat } from './use-connected-chat'

const SUGGESTIONS = ['Email the team', 'What time is it?', 'Count to 500']

export function Conversation({ id, isNew }: { id: string; isNew: boolean }): ReactNode {
  const chat = useConnectedChat(id)
  const { messages, status, error, sendMessage, stop } = useChat({ chat, resume: true })
  const isBusy = status === 'submitted' || status === 'streaming'
  const last = messages.at(-1)

  return (
    <main className={styles.conversation}>
      {isNew && messages.length === 0 ? (
        <div className={styles.welcome}>
          <h1>How can I help?</h1>
          <div className={styles.suggestions}>
            {SUGGESTIONS.map((text) => (
              <button key={text} onClick={() => void sendMessage({ text })}>
                {text}
              </button>
            ))}
          </div>
        </div>
      ) : (
        <div className={styles.scroller}>
          <div className={styles.messages} role="log" aria-busy={isBusy}>
            {messages[0]?.metadata?.older && <button onClick={() => void chat.loadOlder()}>Show older messages</button>}
            {messages.map((message) => (
              <Message key={message.id} message={message} chat={chat} />
            ))}
            {isBusy && <span className="working" role="img" aria-label="Working" />}
            {error && (
              <p role="alert" className="error">
                {error.message}
              </p>
            )}
            {last?.metadata?.interrupted ? (
              <button onClick={() => void chat.continue()}>Continue</button>
            ) : (
              error && last && <button onClick={() => void chat.regenerate()}>Try again</button>
            )}
          </div>
        </div>
      )}
      <Composer isBusy={isBusy} onSend={(message) => void sendMessage(message)} onStop={() => void stop()} />
    </main>
  )
}
