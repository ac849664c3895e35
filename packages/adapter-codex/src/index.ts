export { codexAgent, type CodexOptions } from './agent/agent.ts'
