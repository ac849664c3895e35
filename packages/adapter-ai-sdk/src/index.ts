export { aiSdkAgent, type AiSdkAgentOptions, type ModelCall } from './agent/agent.ts'
export { type ChatRouteOptions, createChatRoute } from './route/route.ts'
