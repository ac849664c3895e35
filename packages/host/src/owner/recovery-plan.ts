import { type ChatView, isParked } from '@inkfirst/core'
import type { Peers } from '../cluster/peers.ts'
import { needsRecovery } from '../decide/recover.ts'
import { isCold, isSafeToContinue, outlivesCrash } from '../read/cut-turn.ts'
import type { Abilities } from './abilities.ts'

/**
 * What a host does with a chat that has no owner.
 *
 * - `none`: nothing is under way, or the turn only waits for a person.
 * - `close`: it ends the turn as interrupted, and pauses the waiting messages.
 * - `continue`: it goes on with the turn.
 * - `runQueue`: it ends any turn as interrupted, and runs the waiting messages.
 * - `leave`: another host will take the chat up, or the next one to start.
 */
export type Plan = 'none' | 'close' | 'continue' | 'runQueue' | 'leave'

export interface Planners {
  abilities: Abilities
  peers: Peers
}

export async function recoveryPlan(id: string, view: ChatView, { abilities, peers }: Planners): Promise<Plan> {
  const { state } = view
  const { settings, handedOver, turnOpen } = state
  if (!needsRecovery(state)) return isParked(state) && abilities.lack(settings) ? 'leave' : 'none'
  const agent = abilities.agentOf(settings)
  const mayContinue = agent
    ? agent.continues === 'always' || (handedOver && agent.continues !== undefined)
    : handedOver || (await outlivesCrash(view))
  const continues = mayContinue && (await isSafeToContinue(view))
  if (!continues && !handedOver) return 'close'
  const cold = await isCold(view)
  if (cold && turnOpen) return 'close'
  if (!abilities.refusal(settings, false)) return continues ? 'continue' : 'runQueue'
  // Waiting messages that no host has been able to run for so long are paused.
  return (await peers.offer(id, settings)) || !cold || !abilities.lack(settings) ? 'leave' : 'close'
}
