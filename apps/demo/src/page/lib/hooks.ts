import { useEffect, useEffectEvent, useMemo, useSyncExternalStore } from 'react'

/** Calls `work` at once, and again `ms` after each call ends. A hidden tab rests. A new `key` starts over. */
export function usePoll(work: (signal: AbortSignal) => Promise<void>, ms: number, key: unknown): void {
  const run = useEffectEvent(work)
  useEffect(() => {
    const end = new AbortController()
    const loop = async (): Promise<void> => {
      for (let isFirst = true; !end.signal.aborted; isFirst = false) {
        if (isFirst || !document.hidden) await run(end.signal).catch(() => {})
        await new Promise((resolve) => setTimeout(resolve, ms))
      }
    }
    void loop()
    return () => end.abort()
  }, [ms, key])
}

/** Keys that no control has used, while no dialog or menu is open. */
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
