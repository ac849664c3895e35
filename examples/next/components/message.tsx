import type { ChatMessage } from '@inkfirst/adapter-ai-sdk/transport'
import { type FileUIPart, isToolUIPart } from 'ai'
import { memo, type ReactNode } from 'react'
import Markdown from 'react-markdown'
import styles from './message.module.css'
import { ToolCall } from './tool-call'
import type { ConnectedChat } from './use-connected-chat'

const DELIVERIES: Record<string, string> = { waiting: 'Waiting', paused: 'Paused', failed: 'Not sent' }

export const Message = memo(function Message({ message, chat }: { message: ChatMessage; chat: ConnectedChat }) {
  const { role, parts, metadata } = message
  const delivery = DELIVERIES[metadata?.delivery ?? '']

  function show(part: ChatMessage['parts'][number], key: number): ReactNode {
    if (isToolUIPart(part)) return <ToolCall key={key} part={part} onAnswer={chat.addToolApprovalResponse} />
    if (part.type === 'file') return <Attachment key={key} {...part} />
    if (part.type === 'data-notice')
      return (
        <p key={key} className="muted">
          {part.data.text}
        </p>
      )
    if (part.type !== 'text') return null
    if (role === 'user')
      return (
        <p key={key} className={styles.bubble}>
          {part.text}
        </p>
      )
    // An image in a reply would make the browser fetch a URL that the model chose.
    return (
      <Markdown key={key} disallowedElements={['img']}>
        {part.text}
      </Markdown>
    )
  }

  return (
    <article className={styles.message} data-role={role}>
      {parts.map(show)}
      {delivery && <p className="muted">{delivery}</p>}
      {metadata?.delivery === 'paused' && (
        <button onClick={() => void chat.regenerate({ messageId: message.id })}>Send now</button>
      )}
    </article>
  )
})

function Attachment({ url, mediaType, filename = 'Attachment' }: FileUIPart): ReactNode {
  return (
    <a href={url} download={filename} className={styles.attachment}>
      {mediaType.startsWith('image/') ? <img src={url} alt={filename} /> : <span>{filename}</span>}
    </a>
  )
}
