import { statSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { listOldChats, titleOf } from '@inkfirst/adapter-kit/files'
import type { Importer } from '@inkfirst/core'
import { ORIGINATOR } from '../originator.ts'
import { headerOf, openingOf } from './describe.ts'
import { currentForm, isRollout, withoutReplaced } from './files.ts'
import { Names } from './names.ts'
import { type Marks, readRollout } from './read.ts'

export interface CodexImporterOptions {
  /** Default: `CODEX_HOME`, or else `~/.codex`. */
  codexHome?: string
  /** The host's name for the agent that goes on with these chats. Default "codex". */
  agent?: string
}

export function codexImporter(options: CodexImporterOptions = {}): Importer {
  const { codexHome = process.env.CODEX_HOME || join(homedir(), '.codex'), agent = 'codex' } = options
  const search = { agent, home: join(codexHome, 'sessions'), depth: 3, isChat: isRollout }
  const names = new Names()
  return {
    agent,
    list: async (path) => withoutReplaced(await listOldChats(search, path)),

    async describe(path) {
      const header = await headerOf(path)
      const opening = header && (await openingOf(readRollout(path, codexHome, {})))
      if (!opening) return undefined
      // A subagent's rollout is part of another chat too, so it is imported by itself only when its file is named.
      const isPart = Boolean(header.source?.subagent ?? header.source?.internal)
      return {
        title: titleOf((await names.of(path, header.id)) || opening.title),
        cwd: opening.cwd,
        unlisted: header.originator === ORIGINATOR || isPart,
      }
    },

    // A subagent's end is noted in its parent's rollout, so one size stands for them all.
    version: async (path) => statSync(currentForm(path), { throwIfNoEntry: false })?.size.toString(),

    async *read(source, from = '{}') {
      const path = currentForm(source)
      const marks = JSON.parse(from) as Marks
      for await (const events of readRollout(path, codexHome, marks)) yield* events
      const name = await names.of(path, (await headerOf(path))?.id)
      if (name) yield { type: 'settings', title: titleOf(name) }
      yield { type: 'position', position: JSON.stringify(marks) }
    },
  }
}
