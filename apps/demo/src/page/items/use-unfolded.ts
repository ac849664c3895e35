import { useState } from 'react'
import { useActions } from '../chat/actions.ts'

/** Whether an item is unfolded, and how to flip that. The item that a search jumped to starts unfolded. */
export function useUnfolded(id: number, byDefault = false): [boolean, () => void] {
  const { unfolded, jump } = useActions()
  const [chosen, setChosen] = useState(unfolded.get(id))
  const isUnfolded = chosen ?? (byDefault || jump.get()?.item === id)
  const flip = (): void => {
    unfolded.set(id, !isUnfolded)
    setChosen(!isUnfolded)
  }
  return [isUnfolded, flip]
}
