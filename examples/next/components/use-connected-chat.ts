import { Chat } from '@ai-sdk/react'
import { type ChatMessage, connectChat } from '@inkfirst/adapter-ai-sdk/transport'
import { useEffect, useState } from 'react'

export type ConnectedChat = ReturnType<typeof connectChat<Chat<ChatMessage>>>

/** The chat for `useChat`, with the tools that run in the browser. Give its component the id as a `key`. */
export function useConnectedChat(id: string): ConnectedChat {
  const [chat] = useState(() => connect(id))
  // Leaving the page frees the connection. The reply goes on.
  useEffect(() => chat.disconnect, [chat])
  return chat
}

function connect(id: string): ConnectedChat {
  const chat: ConnectedChat = connectChat(Chat<ChatMessage>, {
    id,
    onToolCall({ toolCall: { toolName, toolCallId } }) {
      if (toolName !== 'getLocalTime') return
      const { timeZone } = Intl.DateTimeFormat().resolvedOptions()
      void chat.addToolOutput({ tool: toolName, toolCallId, output: { time: new Date().toLocaleString(), timeZone } })
    },
  })
  return chat
}
