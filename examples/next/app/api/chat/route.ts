import { createChatRoute } from '@inkfirst/adapter-ai-sdk'
import { host } from '@/lib/chats'
import { guard } from '@/lib/guard'

// What `useChat` talks to: messages, replies, approvals, Stop and attachments.
const route = createChatRoute(host, { ...guard, agent: 'assistant' })

export { route as GET, route as POST }
