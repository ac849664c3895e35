import type { Item } from '@inkfirst/client'
import { type ReactNode, useState } from 'react'
import { useActions } from '../chat/actions.ts'
import { client } from '../lib/client.ts'
import { attempt } from '../ui/toast.tsx'

/** Shows an item that came with only the start of its input, diff or text, and the whole of it on request. */
export function Whole({ item, show }: { item: Item; show: (item: Item) => ReactNode }): ReactNode {
  const chat = useActions().id
  const [loaded, setLoaded] = useState<{ from: Item; whole: Item }>()
  const whole = loaded?.from === item ? loaded.whole : undefined
  const load = async (): Promise<void> => setLoaded({ from: item, whole: await client.item(chat, item.id) })
  return (
    <>
      {show(whole ?? item)}
      {!whole && (
        <button className="button quiet more" onClick={() => attempt(load())}>
          Only the start is shown. Show all
        </button>
      )}
    </>
  )
}
