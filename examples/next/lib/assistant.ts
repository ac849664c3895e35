import { aiSdkAgent } from '@inkfirst/adapter-ai-sdk'
import type { Agent } from '@inkfirst/core'
import { stepCountIs, streamText } from 'ai'
import { chatModel } from './models'
import { titleFor } from './title'
import { toolsFor } from './tools'

interface Options {
  setTitle: (chat: string, title: string) => Promise<void>
}

export function createAssistant({ setTitle }: Options): Agent {
  return aiSdkAgent(({ messages, abortSignal, watch, chat, logError }) => {
    // A turn can outlast its request, so the user comes from the chat and not from a cookie.
    const user = String(chat.metadata.owner)
    const nameChat = async (): Promise<void> => setTitle(chat.id, await titleFor(messages))

    return streamText({
      model: chatModel(),
      system: 'You are a helpful assistant. Be brief.',
      tools: toolsFor(user),
      ...watch({ stopWhen: stepCountIs(8) }),
      messages,
      abortSignal,
      onError: ({ error }) => logError(error),
      // Until it has a title, a chat is listed under its first words.
      onFinish: () => void (messages.length === 1 && nameChat().catch(logError)),
    })
  })
}
