import { isOutage } from '@inkfirst/core'
import type { Listener, Notice } from './subscription.ts'

/** An outage that is over within this long, such as a change of server, is not worth telling a user of. */
export const GRACE_MS = 5000

/** A listener that hears of an outage only once that has lasted. Any notice other than a failure ends the outage. */
export function withGrace(listener: Listener): { listener: Listener; cancel: () => void } {
  let outage: { latest: Notice; isTold: boolean } | undefined
  let timer: ReturnType<typeof setTimeout> | undefined
  const cancel = (): void => {
    clearTimeout(timer)
    outage = undefined
  }
  const tell = (): void => {
    outage!.isTold = true
    listener(outage!.latest)
  }
  return {
    cancel,
    listener(notice) {
      if (notice.type !== 'failure' || !isOutage(notice.error)) {
        cancel()
        return listener(notice)
      }
      if (!outage) timer = setTimeout(tell, GRACE_MS)
      outage = { latest: notice, isTold: outage?.isTold ?? false }
      if (outage.isTold) tell()
    },
  }
}
