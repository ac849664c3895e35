import type { Item, ItemOf } from '@inkfirst/core'
import type { Step, TestChat } from '@inkfirst/lab'

export const say = (...text: string[]): Step => ({ text })

export async function itemsOf<K extends Item['kind']>(chat: TestChat, kind: K) {
  return (await chat.read()).items.filter((item) => item.kind === kind) as ItemOf<K>[]
}

/** The program's sessions that the chat has started. */
export const sessionsOf = (chat: TestChat) => chat.lines().flatMap((line) => (line.type === 'session' ? line.id : []))

/** Waits for a prompt, answers it, and returns what it showed. */
export async function answer(chat: TestChat, given: object = { decision: 'allow' }) {
  const { id, prompt } = await chat.prompt()
  await chat.host.answer(chat.id, id, given)
  return prompt
}

/** Sends a message, and returns the text of the error that ends its turn. */
export async function errorOf(chat: TestChat, text: string) {
  const before = chat.lines().length
  const error = () =>
    chat
      .lines()
      .slice(before)
      .find(({ type }) => type === 'turn_end')
  await chat.send(text)
  await chat.until(error)
  return error().text
}
