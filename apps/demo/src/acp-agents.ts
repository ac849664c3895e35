import { accessSync, constants, statSync } from 'node:fs'
import { delimiter, isAbsolute, join } from 'node:path'
import type { AcpOptions } from '@inkfirst/adapter-acp'
import type { Agent } from '@inkfirst/core'
import { InvalidArgumentError } from 'commander'

/** ACP agents by their names. */
export type AcpAgents = Record<string, Pick<AcpOptions, 'command' | 'args' | 'label'>>

/** These are offered if they are installed. Each name is also the program's command. */
const USUAL = { gemini: ['--acp'], opencode: ['acp'] }
const TAKEN = ['demo', 'claude', 'codex']
const EXTENSIONS = process.platform === 'win32' ? ['.exe', '.cmd'] : ['']

/** A backslash escapes only a quote or a space, so that a Windows path needs no more of them. */
const PIECE = /'([^']*)'|"((?:\\"|[^"])*)"|\\(['"\s])|([^'"\s])/g
const WORD = new RegExp(`(?:${PIECE.source})+`, 'g')

/** Adds the agent of one `--acp 'NAME=COMMAND ARGS'` to those before it. */
export function parseAcpFlag(text: string, earlier: AcpAgents = {}): AcpAgents {
  const [, name, line = ''] = /^([a-z\d][\w.-]*)=(.*)$/is.exec(text) ?? []
  if (!name) throw new InvalidArgumentError("Write it as 'NAME=COMMAND ARGS', with letters, digits, ., _ or - in NAME.")
  if (TAKEN.includes(name) || Object.hasOwn(earlier, name))
    throw new InvalidArgumentError(`There is an agent named ${name} already. Pick another name.`)
  const [command, ...args] = wordsOf(line)
  if (!command) throw new InvalidArgumentError(`Give a command after "${name}=".`)
  return { ...earlier, [name]: { command, args, label: Object.hasOwn(USUAL, name) ? undefined : name } }
}

/** Splits at spaces outside quotes. Nothing is expanded. */
function wordsOf(line: string): string[] {
  if (line.replace(WORD, '').trim()) throw new InvalidArgumentError('It has a quote that is not closed.')
  const unquoted = (_: string, single?: string, double?: string, escaped?: string, plain?: string): string =>
    single ?? double?.replaceAll('\\"', '"') ?? escaped ?? plain!
  return (line.match(WORD) ?? []).map((word) => word.replace(PIECE, unquoted))
}

/** Gemini CLI and OpenCode, if they are on the PATH. `INKFIRST_ACP_PATH` names other folders to look in, or none. */
export function installedAcpAgents({ INKFIRST_ACP_PATH, PATH = '' }: NodeJS.ProcessEnv = process.env): AcpAgents {
  const folders = (INKFIRST_ACP_PATH ?? PATH).split(delimiter).filter((folder) => isAbsolute(folder))
  const found = Object.entries(USUAL).flatMap(([name, args]) => {
    const command = folders.flatMap((folder) => EXTENSIONS.map((end) => join(folder, name + end))).find(isProgram)
    return command ? [[name, { command, args }] as const] : []
  })
  return Object.fromEntries(found)
}

/** The protocol's schemas take memory, so a server with no ACP agent doesn't load them. */
export async function loadAcpAgents(launches: AcpAgents): Promise<Record<string, Agent>> {
  if (Object.keys(launches).length === 0) return {}
  const { acpAgent } = await import('@inkfirst/adapter-acp')
  return Object.fromEntries(Object.entries(launches).map(([name, launch]) => [name, acpAgent(launch)]))
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK)
    return statSync(path).isFile()
  } catch {
    return false
  }
}
