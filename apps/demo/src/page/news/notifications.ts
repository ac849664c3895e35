import type { ChatSummary } from '@inkfirst/client'
import { go } from '../lib/route.ts'
import { saved } from '../lib/store.ts'
import { complain } from '../ui/toast.tsx'
import { news, type NewsKind } from './news.ts'

const BODIES: Record<NewsKind, string> = {
  waiting: 'The agent needs your answer.',
  finished: 'The agent has finished.',
  failed: 'The agent could not finish.',
}

export const canNotify = 'Notification' in window
export const wantsNotifications = saved('notifications', false, { shared: true })

export function isNotifying(): boolean {
  return canNotify && wantsNotifications.get() && Notification.permission === 'granted'
}

/** Call it only on a click, since it asks for the browser's permission. */
export async function turnOnNotifications(): Promise<void> {
  if ((await Notification.requestPermission()) !== 'granted')
    throw new Error(
      'The browser does not allow notifications from this page. You can change that in its site settings.',
    )
  wantsNotifications.set(true)
}

/** The notification goes when its news does. */
export function notify({ id, title }: ChatSummary, kind: NewsKind): void {
  if (!isNotifying()) return
  try {
    const notification = new Notification(title, { body: BODIES[kind], tag: id })
    notification.onclick = () => {
      focus()
      go({ chat: id })
      notification.close()
    }
    const unsubscribe = news.subscribe(() => {
      if (news.get()[id] === kind) return
      notification.close()
      unsubscribe()
    })
  } catch {
    // Chrome on Android grants the permission, but lets only a service worker notify.
    wantsNotifications.set(false)
    complain('This browser can’t show notifications from this page, so they are turned off.')
  }
}
