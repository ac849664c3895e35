import type { ErrorInfo } from '@inkfirst/core'
import { textIn } from '@inkfirst/core/internal'
import { createParser, type EventSourceMessage } from 'eventsource-parser'
import { ClientError, offline } from './errors.ts'

interface ServerEvent {
  event?: string
  id?: string
  data: unknown
}

export async function* serverEvents(response: Response, signal?: AbortSignal): AsyncGenerator<ServerEvent> {
  const events: EventSourceMessage[] = []
  const parser = createParser({ onEvent: (event) => events.push(event) })
  for await (const text of textIn(response, offline, signal)) {
    parser.feed(text)
    for (const event of events.splice(0)) {
      const data: unknown = JSON.parse(event.data)
      if (event.event === 'failure') throw new ClientError((data as ErrorInfo).code, (data as ErrorInfo).message, true)
      yield { ...event, data }
    }
  }
}
