import { Chat, useChat } from '@ai-sdk/react'
import { type ChatMessage, connectChat } from '@inkfirst/adapter-ai-sdk/transport'
import type { ReactNode } from 'react'
import { createRoot } from 'react-dom/client'

location.hash ||= crypto.randomUUID()
const chat = connectChat(Chat<ChatMessage>, { id: location.hash.slice(1) })

function Page(): ReactNode {
  const { messages, sendMessage, stop, error } = useChat({ chat, resume: true })
  return (
    <form action={(form) => void sendMessage({ text: form.get('text') as string })}>
      {messages.map(({ id, parts }) => (
        <p key={id}>{parts.map((part) => part.type === 'text' && part.text)}</p>
      ))}
      <input name="text" /> <input type="button" value="Stop" onClick={() => void stop()} /> {error?.message}
    </form>
  )
}

createRoot(document.querySelector('main')!).render(<Page />)
