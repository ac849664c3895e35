import { Play } from 'lucide-react'
import type { ReactNode } from 'react'
import { useAgent } from '../lib/agents.ts'
import { useActions } from './actions.ts'

/** Offers to go on with a turn that was interrupted, if the chat's agent can. */
export function ContinueButton({ agent }: { agent?: string }): ReactNode {
  const actions = useActions()
  if (!useAgent(agent)?.continues) return null
  return (
    <button className="button" onClick={actions.continue}>
      <Play /> Continue
    </button>
  )
}
