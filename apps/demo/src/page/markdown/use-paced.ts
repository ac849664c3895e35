import { useEffect, useReducer, useRef } from 'react'

/** The value, changing at most once in `ms`. The last one always arrives. */
export function usePaced<T>(value: T, ms: number): T {
  const shown = useRef({ value, at: 0 })
  const [, wake] = useReducer((count: number) => count + 1, 0)
  const wait = shown.current.at + ms - performance.now()
  if (wait <= 0 && shown.current.value !== value) shown.current = { value, at: performance.now() }
  useEffect(() => {
    if (shown.current.value === value) return undefined
    const timer = setTimeout(wake, wait)
    return () => clearTimeout(timer)
  })
  return shown.current.value
}
