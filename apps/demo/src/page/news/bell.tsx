import { Bell, BellOff } from 'lucide-react'
import type { ReactNode } from 'react'
import { useStore } from '../lib/store.ts'
import { IconButton } from '../ui/buttons.tsx'
import { attempt } from '../ui/toast.tsx'
import { canNotify, isNotifying, turnOnNotifications, wantsNotifications } from './notifications.ts'

export function BellButton(): ReactNode {
  const isOn = useStore({ subscribe: wantsNotifications.subscribe, get: isNotifying })
  if (!canNotify) return null
  return (
    <IconButton
      icon={isOn ? Bell : BellOff}
      label="Notify me when a chat needs me or has finished"
      aria-pressed={isOn}
      onClick={() => (isOn ? wantsNotifications.set(false) : attempt(turnOnNotifications()))}
    />
  )
}
