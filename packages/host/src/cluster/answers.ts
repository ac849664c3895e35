import { InkfirstError } from '@inkfirst/core'
import type { AgentList } from '../agent-list.ts'
import type { Vault } from '../bodies/vault.ts'
import type { Abilities } from '../owner/abilities.ts'
import type { Dispatcher } from '../owner/dispatcher.ts'
import { forgetSessions } from '../owner/forget.ts'
import type { Sources } from '../read/sources.ts'
import type { Requests } from './requests.ts'
import type { Takeover } from './takeover.ts'

interface Parts {
  abilities: Abilities
  agentList: AgentList
  dispatcher: Dispatcher
  sources: Sources
  takeover: Takeover
  vault: Vault
}

/** How this host answers the others. It forwards nothing: a command for a chat that it lacks goes back to its caller. */
export function answers({ abilities, agentList, dispatcher, sources, takeover, vault }: Parts): Requests {
  return {
    command: ({ id, call }, isAwaited) => dispatcher.run(id, { ...call, isAwaited }),
    checkTurn: (needs) => throwIfAny(abilities.refusal(needs, false)),
    checkChoice: (needs) => throwIfAny(abilities.badChoice(needs)),
    offer({ id, needs }) {
      throwIfAny(abilities.refusal(needs, false))
      takeover.add([id])
    },
    forget: (sessions) => forgetSessions(sessions, abilities.agents),
    async agents({ except }) {
      // Describing an agent may start its program.
      if ([...abilities.agents.keys()].every((name) => except.includes(name))) return []
      return (await agentList.describe()).filter(({ name }) => !except.includes(name))
    },
    hints: (hints) => hints.forEach((hint) => sources.hintFromOwner(hint)),
    lendBodies: ({ tickets, publicKey }) => vault.lend(tickets, publicKey),
    async takeBodies({ tickets }) {
      if (!abilities.stays) throw new InkfirstError('unavailable', 'This host will exit soon too')
      await vault.fetch(tickets)
      for (const ticket of tickets) vault.keep(ticket)
    },
  }
}

function throwIfAny(error: Error | undefined): void {
  if (error) throw error
}
