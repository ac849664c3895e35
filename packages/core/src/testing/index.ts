export { agentChecks, type AgentSubject } from './agent-checks.ts'
export type { Check } from './check.ts'
export { storeChecks } from './store-checks.ts'
export { mirrorChecks, type OpenMirror } from './mirror-checks.ts'
