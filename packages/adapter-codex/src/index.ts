export { codexAgent } from './agent/agent.ts'
export type { CodexConfig, ConfiguredChat } from './agent/config.ts'
export type { CodexOptions } from './agent/options.ts'
export { codexImporter, type CodexImporterOptions } from './importer/index.ts'
