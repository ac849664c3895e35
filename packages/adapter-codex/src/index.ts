export { codexAgent, type CodexOptions } from './agent/agent.ts'
export { codexImporter, type CodexImporterOptions } from './importer/index.ts'
