import type { Export } from '../index.ts'

/** A chat as one JSON snapshot with every item, in parts, so that a long chat is never in memory at once. */
export async function* jsonFormat(chat: Export): AsyncGenerator<string> {
  const { items: _none, ...snapshot } = chat.snapshot
  yield `${JSON.stringify(snapshot).slice(0, -1)},"items":[`
  let separator = ''
  for await (const item of chat.items()) {
    yield separator + JSON.stringify(item)
    separator = ','
  }
  yield ']}\n'
}
