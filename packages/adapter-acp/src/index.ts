export { acpAgent } from './agent/agent.ts'
export type { AcpOptions } from './options.ts'
