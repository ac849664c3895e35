import type { Offers } from '@inkfirst/client'
import { createContext, useContext, useEffect, useState } from 'react'
import { useAgent } from '../lib/agents.ts'
import { client } from '../lib/client.ts'
import { NO_OFFERS, type Settings } from './options.ts'

/** What a chat's agent offers in the chat's folder, which may have its own commands. Until then, what it offers anywhere. */
export function useChatOffers(chat: string, { agent, cwd }: Settings = {}, isLive: boolean): Offers {
  const [loaded, setLoaded] = useState<Settings & { offers: Offers }>()
  const isLoaded = loaded?.agent === agent && loaded?.cwd === cwd
  useEffect(() => {
    if (isLoaded || !isLive) return undefined
    let isCurrent = true
    // An agent that can't run says why when it is sent a message.
    client.offers(chat).then(
      (offers) => isCurrent && setLoaded({ agent, cwd, offers }),
      () => {},
    )
    return () => void (isCurrent = false)
  }, [chat, agent, cwd, isLoaded, isLive])
  const anywhere = useAgent(agent)
  return (isLoaded ? loaded?.offers : anywhere) ?? NO_OFFERS
}

export const OffersContext = createContext(NO_OFFERS)

export function useOffers(): Offers {
  return useContext(OffersContext)
}
