import { statSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, join, sep } from 'node:path'
import type { Importer } from '@inkfirst/core'
import { listOldChats } from '@inkfirst/core/node'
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
  const isChat = (path: string): boolean =>
    path.endsWith('.jsonl') && !basename(path).startsWith('agent-') && !path.includes(`${sep}subagents${sep}`)
  return {
    agent,
    list: (path) => listOldChats({ agent, home: join(configDir, 'projects'), depth: 1, isChat }, path),
    describe,
    read: readTranscript,
    async version(path) {
      const sizes = [path, ...(await subagentFiles(path))].map(
        (file) => statSync(file, { throwIfNoEntry: false })?.size,
      )
      return sizes[0] === undefined ? undefined : String(sizes.reduce((sum: number, size) => sum + (size ?? 0), 0))
    },
  }
}
