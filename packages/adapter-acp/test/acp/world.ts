import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { type ModelServer, scratch, type Script, startModel, TestChat } from '@inkfirst/lab'
import type { AcpProgram } from '@inkfirst/lab/acp'
import { acpAgent } from '../../src/index.ts'

/** A real program in a scratch home, with a scripted model. */
export async function acpWorld(program: AcpProgram, script?: Script, { env, server, ...options } = {}) {
  const home = scratch()
  const cwd = join(home, 'project')
  mkdirSync(cwd)
  const model = await startModel(program.dialect, script, server)
  const launch = program.launch(home, model)
  Object.assign(launch.env, env)
  return { home, cwd, model, launch, agent: acpAgent({ ...launch, ...options }) }
}

/** The same, under a real host. */
export async function acpChat(program: AcpProgram, script?: Script, { others, ...setup } = {}) {
  const world = await acpWorld(program, script, setup)
  return { ...world, chat: await TestChat.create(world.cwd, { agents: { acp: world.agent, ...others } }) }
}

/** What the model was last given, less the program's own instructions. */
export function heard(model: ModelServer, index = -1): string[] {
  const { said } = model.requests.at(index)!
  const own = said.filter(({ role, text }) => role !== 'system' && !text.startsWith('<session_context>'))
  return own.map(({ role, text }) => `${role}: ${text}`)
}
