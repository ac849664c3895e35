import type { NewSessionRequest } from '@agentclientprotocol/sdk'
import { digestOf, maybeJson } from '@inkfirst/adapter-kit'
import { parseInput } from '@inkfirst/core'
import { z } from 'zod'
import type { AcpOptions } from '../options.ts'
import type { Peer } from './handshake.ts'
import { SETTINGS } from './selectors.ts'
import { Settings } from './settings.ts'

export type Setup = Pick<AcpOptions, 'model' | 'effort' | 'permissionMode' | 'systemPrompt' | 'mcpServers'> & {
  cwd: string
}

/** A session of the program's. */
export interface Opened {
  id: string
  settings: Settings
  /** What it had cost when it was resumed. */
  costUsd?: number
}

const Started = z.object({ sessionId: z.string().min(1) })
const Token = z.object({ id: z.string(), setup: z.number(), touched: z.array(z.enum(SETTINGS)), costUsd: z.number() })

/** A session keeps the folder and the instructions that it was started with. */
const digest = ({ cwd, systemPrompt = '' }: Setup): number => digestOf([cwd, systemPrompt])

export function takesSystemPrompt({ agentCapabilities }: Peer): boolean {
  return agentCapabilities.sessionCapabilities?.systemPrompt !== undefined
}

export async function newSession(peer: Peer, setup: Setup): Promise<Opened> {
  const reply = await peer.connection.request('session/new', paramsOf(peer, setup))
  const { sessionId: id } = parseInput(Started, reply, `new session from ${peer.launcher.label}`, 'agent_failed')
  return { id, settings: new Settings(peer, id, reply) }
}

/** What a later start needs to go on with a session. */
export function resumeToken({ id, settings }: Opened, setup: Setup, costUsd: number): string {
  const token: z.infer<typeof Token> = { id, setup: digest(setup), touched: [...settings.touched], costUsd }
  return JSON.stringify(token)
}

/** Gives `undefined` if the program can't resume that session, or if the session no longer suits the chat. */
export async function resumeSession(peer: Peer, setup: Setup, resume: string): Promise<Opened | undefined> {
  const token = Token.safeParse(maybeJson(resume)).data
  const { loadSession, sessionCapabilities } = peer.agentCapabilities
  const method = sessionCapabilities?.resume ? 'session/resume' : loadSession ? 'session/load' : undefined
  // A resumed session may keep a mode that the chat has dropped, and only a new one tells what the default is.
  if (!method || token?.setup !== digest(setup) || token.touched.some((setting) => !setup[setting])) return undefined
  const { id, costUsd } = token
  return peer.connection.request(method, { ...paramsOf(peer, setup), sessionId: id }).then(
    (reply) => ({ id, settings: new Settings(peer, id, reply), costUsd }),
    () => undefined,
  )
}

function paramsOf(peer: Peer, { cwd, mcpServers = [], systemPrompt: text }: Setup): NewSessionRequest {
  if (!text || !takesSystemPrompt(peer)) return { cwd, mcpServers }
  return { cwd, mcpServers, systemPrompt: { mode: 'append', content: [{ type: 'text', text }] } }
}
