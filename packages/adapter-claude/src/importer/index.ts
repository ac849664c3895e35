import { statSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, join, resolve } from 'node:path'
import { listOldChats } from '@inkfirst/adapter-kit/files'
import type { Importer } from '@inkfirst/core'
import { describe } from './describe.ts'
import { readTranscript } from './read.ts'
import { subagentFiles } from './subagents.ts'

export interface ClaudeImporterOptions {
  /** Default: `CLAUDE_CONFIG_DIR`, or else `~/.claude`. */
  configDir?: string
  /** The host's name for the agent that goes on with these chats. Default "claude". */
  agent?: string
}

export function claudeImporter(options: ClaudeImporterOptions = {}): Importer {
  const { configDir = process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'), agent = 'claude' } = options
  const search = { agent, home: resolve(configDir, 'projects'), depth: 1, isChat }
  return { agent, list: (path) => listOldChats(search, path), describe, read: readTranscript, version }
}

function isChat(path: string): boolean {
  return path.endsWith('.jsonl') && !basename(path).startsWith('agent-')
}

/** The size of the transcript and its subagents' files. */
async function version(path: string): Promise<string | undefined> {
  const sizeOf = (file: string): number | undefined => statSync(file, { throwIfNoEntry: false })?.size
  const size = sizeOf(path)
  if (size === undefined) return undefined
  return String((await subagentFiles(path)).reduce((sum, file) => sum + (sizeOf(file) ?? 0), size))
}
