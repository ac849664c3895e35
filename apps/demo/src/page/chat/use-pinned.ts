import { type RefObject, useLayoutEffect, useMemo, useRef, useState } from 'react'

const SLACK = 40

export interface Pin {
  /** Call it whenever the scroller has moved, or its content may have grown. */
  hold(): void
  toEnd(): void
  release(): void
}

/** Keeps a scroller at its end as its content grows, until the user scrolls up. */
export function usePinned(
  scroller: RefObject<HTMLElement | null>,
  startsPinned: boolean,
  hasEnd: boolean,
): [boolean, Pin] {
  const [isAtEnd, setAtEnd] = useState(startsPinned)
  // Scroll events come faster than renders.
  const last = useRef({ isPinned: startsPinned, top: 0, height: 0, room: 0 })
  // While newer items are not loaded, the scroller's end is not the chat's end, so the view must not stick to it.
  const mayPin = useRef(hasEnd)
  useLayoutEffect(() => void (mayPin.current = hasEnd))
  const pin = useMemo<Pin>(() => {
    const hold = (): void => {
      const box = scroller.current
      if (!box) return
      const gap = (): number => box.scrollHeight - box.scrollTop - box.clientHeight
      const [moved, grew] = [box.scrollTop - last.current.top, box.scrollHeight - last.current.height]
      // The view also moves up when rows turn out shorter than estimated, and when something leaves the dock below it.
      // That must not count as the user scrolling.
      const wentUp = moved < Math.min(0, grew) + Math.min(0, last.current.room - box.clientHeight) - 1
      const cameDown = moved > 0 && grew === 0 && gap() < SLACK
      const isPinned = mayPin.current && (gap() < 1 || cameDown || (last.current.isPinned && !wentUp))
      if (isPinned) box.scrollTop = box.scrollHeight
      last.current = { isPinned, top: box.scrollTop, height: box.scrollHeight, room: box.clientHeight }
      setAtEnd(gap() < SLACK)
    }
    const toEnd = (): void => {
      last.current.isPinned = true
      hold()
    }
    return { hold, toEnd, release: () => void (last.current.isPinned = false) }
  }, [scroller])
  useLayoutEffect(() => {
    const box = scroller.current!
    const observer = new ResizeObserver(() => pin.hold())
    for (const element of [box, ...box.children]) observer.observe(element)
    return () => observer.disconnect()
  }, [scroller, pin])
  return [isAtEnd, pin]
}
