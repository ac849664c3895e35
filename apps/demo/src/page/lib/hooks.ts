import { useEffect, useEffectEvent, useMemo, useRef, useState, useSyncExternalStore } from 'react'

/**
 * Calls `read` at once, and again whenever `key` changes while the tab is in view. Calls never overlap, and are at least
 * `gapMs` apart. If `read` resolves with true, what it read has not settled yet, and it is called again. It must not reject.
 */
export function useRefresh(read: () => Promise<boolean | void>, key: unknown, gapMs: number): void {
  const run = useEffectEvent(read)
  const lastRead = useRef<Promise<unknown>>(undefined)
  useEffect(() => {
    let isCurrent = true
    const refresh = async (): Promise<void> => {
      if (!isCurrent || (lastRead.current !== undefined && document.hidden)) return
      const isUnsettled = await run()
      await new Promise((resolve) => setTimeout(resolve, gapMs))
      if (isUnsettled) await refresh()
    }
    lastRead.current = lastRead.current?.then(refresh) ?? refresh()
    return () => void (isCurrent = false)
  }, [key, gapMs])
}

/** Calls `onKey` for each key that no control has handled, unless a dialog or menu is open. */
export function useKeys(onKey: (event: KeyboardEvent) => void): void {
  const handle = useEffectEvent((event: KeyboardEvent) => {
    const isCovered = document.querySelector('dialog[open], :popover-open')
    if (!event.defaultPrevented && !event.isComposing && !isCovered) onKey(event)
  })
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => handle(event)
    addEventListener('keydown', listener)
    return () => removeEventListener('keydown', listener)
  }, [])
}

/** The time, which is read again every `ms`. */
export function useNow(ms: number): number {
  const [now, setNow] = useState(Date.now)
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), ms)
    return () => clearInterval(timer)
  }, [ms])
  return now
}

export function useMedia(query: string): boolean {
  const [subscribe, matches] = useMemo(() => {
    const media = matchMedia(query)
    const listen = (changed: () => void): (() => void) => {
      media.addEventListener('change', changed)
      return () => media.removeEventListener('change', changed)
    }
    return [listen, (): boolean => media.matches] as const
  }, [query])
  return useSyncExternalStore(subscribe, matches)
}
