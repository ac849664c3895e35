import { type ChatView, InkfirstError, type Item, readItems } from '@inkfirst/core'

export async function itemAt(view: ChatView, id: number): Promise<Item> {
  for await (const item of readItems(view, [id, id + 0.5])) return item
  throw new InkfirstError('not_found', `This chat has no item ${id}`)
}
