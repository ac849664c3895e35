import { SlidersHorizontal } from 'lucide-react'
import type { ReactNode } from 'react'
import { agents } from '../lib/agents.ts'
import { useStore } from '../lib/store.ts'
import { useOffers } from './offers.ts'
import { labelOf, OPTIONS, type Options } from './options.ts'

/** Marks a change of options in the transcript. The chat may have had another agent then, so all agents' labels count. */
export function Change({ changed }: { changed: Options }): ReactNode {
  const offers = [useOffers(), ...useStore(agents)]
  const changes = OPTIONS.flatMap((option) => {
    const id = changed[option.name]
    return id === undefined ? [] : `${option.title}: ${id ? labelOf(option, id, ...offers) : 'its default'}`
  })
  return (
    <p className="note">
      <SlidersHorizontal /> <span>{changes.join(' · ')}</span>
    </p>
  )
}
