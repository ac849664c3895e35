export { claudeAgent, type ClaudeOptions } from './agent/agent.ts'
export { claudeFormat } from './format.ts'
export { claudeImporter, type ClaudeImporterOptions } from './importer/index.ts'
export { claudeTranscript } from './transcript.ts'
