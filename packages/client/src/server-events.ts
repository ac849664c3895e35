import type { ErrorInfo } from '@inkfirst/core'
import { createParser, type EventSourceMessage } from 'eventsource-parser'
import { ClientError, offline, unlessSilent } from './errors.ts'

interface ServerEvent {
  event?: string
  id?: string
  data: unknown
}

export async function* serverEvents({ body }: Response): AsyncGenerator<ServerEvent> {
  const [reader, decoder] = [body!.getReader(), new TextDecoder()]
  const events: EventSourceMessage[] = []
  const parser = createParser({ onEvent: (event) => events.push(event) })
  try {
    for (;;) {
      // Bytes are timed, not events, since a keep-alive is no event.
      const { done, value } = await unlessSilent(() => reader.read().catch(() => Promise.reject(offline())))
      if (done) return
      parser.feed(decoder.decode(value, { stream: true }))
      for (const event of events.splice(0)) {
        const data: unknown = JSON.parse(event.data)
        if (event.event === 'failure')
          throw new ClientError((data as ErrorInfo).code, (data as ErrorInfo).message, true)
        yield { ...event, data }
      }
    }
  } finally {
    reader.cancel().catch(() => {})
  }
}
