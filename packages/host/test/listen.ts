import { expect } from 'vitest'

/** Collects a host's events, each as one line. */
export function listen(host, options?) {
  const [lines, events] = [[], []]
  const stream = host.events(options)
  const ended = (async () => {
    for await (const event of stream) {
      const detail = { title: event.chat?.title, status: event.chat?.status, turn_end: event.outcome }[event.type]
      events.push(event)
      lines.push([event.chat?.id ?? event.id, event.type, detail].filter(Boolean).join(' '))
    }
  })()
  /** Waits for these lines, which must be the next. */
  const expectNext = async (...expected) => {
    await expect.poll(() => lines).toEqual(expected)
    lines.length = 0
  }
  return { events, ended, expectNext }
}
