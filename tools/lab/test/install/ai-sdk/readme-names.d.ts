// What the adapter's README leaves out of its shorter programs: their imports, and the app's own values.

declare const aiSdkAgent: typeof import('@inkfirst/adapter-ai-sdk').aiSdkAgent
declare const createChatRoute: typeof import('@inkfirst/adapter-ai-sdk').createChatRoute
declare const importChat: typeof import('@inkfirst/adapter-ai-sdk').importChat
declare const connectChat: typeof import('@inkfirst/adapter-ai-sdk/transport').connectChat
declare const Chat: typeof import('@ai-sdk/react').Chat
declare const createHost: typeof import('@inkfirst/host').createHost
declare const jsonlStore: typeof import('@inkfirst/jsonl-store').jsonlStore
declare const anthropic: typeof import('@ai-sdk/anthropic').anthropic
declare const createAnthropic: typeof import('@ai-sdk/anthropic').createAnthropic
declare const createUIMessageStream: typeof import('ai').createUIMessageStream
declare const generateText: typeof import('ai').generateText
declare const stepCountIs: typeof import('ai').stepCountIs
declare const tool: typeof import('ai').tool
declare const streamText: typeof import('ai').streamText
declare const useEffect: typeof import('react').useEffect
declare const useMemo: typeof import('react').useMemo
declare const z: typeof import('zod').z

type ChatMessage = import('@inkfirst/adapter-ai-sdk/transport').ChatMessage

declare const id: string
declare const model: ReturnType<typeof anthropic>
declare const tools: import('ai').ToolSet
declare const host: ReturnType<typeof createHost>
declare const messages: ChatMessage[]
declare const chat: ReturnType<typeof connectChat>
declare function onFinish(event: { responseMessage: import('ai').UIMessage }): void
declare function userOf(request: Request): Promise<{ id: string } | undefined>
declare function toolsOf(owner: unknown): import('ai').ToolSet
declare const db: {
  chats(): Promise<{ id: string; userId: string; title: string; createdAt: Date; messages: import('ai').UIMessage[] }[]>
}
