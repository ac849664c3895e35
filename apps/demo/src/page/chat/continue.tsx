import { Play } from 'lucide-react'
import { type ReactNode, useEffect } from 'react'
import { agents, checkAgentsOnce } from '../lib/agents.ts'
import { useStore } from '../lib/store.ts'
import { useActions } from './actions.ts'

/** Offers to go on with a turn that was interrupted, if the chat's agent can. */
export function ContinueButton({ agent }: { agent?: string }): ReactNode {
  const actions = useActions()
  useEffect(checkAgentsOnce, [])
  if (!useStore(agents).some(({ name, continues }) => name === agent && continues)) return null
  return (
    <button className="button" onClick={actions.continue}>
      <Play /> Continue
    </button>
  )
}
