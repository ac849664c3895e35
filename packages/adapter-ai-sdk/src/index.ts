export { aiSdkAgent, type AiSdkAgentOptions } from './agent/agent.ts'
export type { ModelCall } from './agent/model-call.ts'
export { importChat, type StoredChat } from './import/import-chat.ts'
export { type ChatRouteOptions, createChatRoute } from './route/route.ts'
