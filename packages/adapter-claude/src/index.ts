export { claudeAgent, type ClaudeOptions } from './agent/agent.ts'
export { claudeImporter } from './importer/index.ts'
export { claudeTranscript, type TranscriptLine } from './transcript.ts'
