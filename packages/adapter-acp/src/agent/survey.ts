import type { Choice, Offers } from '@inkfirst/core'
import { consult } from './consult.ts'
import { deleteSessions } from './forget.ts'
import type { Launcher } from './launcher.ts'
import { newSession } from './open-session.ts'
import type { Settings } from './settings.ts'

/** Each is chosen in turn to learn its effort levels. */
const MOST_MODELS = 200

/** Asks a program what it offers. Only a session tells that, and whether it is signed in, so one is opened and erased. */
export async function survey(launcher: Launcher): Promise<Offers> {
  const sessions: string[] = []
  try {
    return await consult(launcher, async ({ peer, commands, cwd }) => {
      const { id, settings } = await newSession(peer, { cwd })
      sessions.push(id)
      const offers = { ...settings.offers, commands: await commands.list() }
      const efforts = launcher.profile.hasEffortsByModel ? await effortsByModel(settings) : {}
      await deleteSessions(peer, sessions).catch(() => {})
      return { ...offers, ...efforts }
    })
  } finally {
    // An empty session that stays behind is no reason to call the agent broken.
    if (sessions.length > 0) await launcher.profile.erase?.(sessions, launcher.launch).catch(() => {})
  }
}

async function effortsByModel(settings: Settings): Promise<Pick<Offers, 'models' | 'efforts'>> {
  const models: Offers['models'] = settings.offers.models.map((model) => ({ ...model }))
  const all = new Map<string, Choice>()
  for (const model of models.slice(0, MOST_MODELS)) {
    await settings.apply({ model: model.id })
    const { efforts } = settings.offers
    model.efforts = efforts.map(({ id }) => id)
    for (const effort of efforts) all.set(effort.id, effort)
  }
  return { models, efforts: [...all.values()] }
}
