import { generateText, type ModelMessage } from 'ai'
import { titleModel } from './models'

/** A few words for the list of chats. Attachments are left out, so that they aren't paid for twice. */
export async function titleFor(messages: ModelMessage[]): Promise<string> {
  const words = messages.flatMap(({ content }) =>
    typeof content === 'string' ? content : content.flatMap((part) => (part.type === 'text' ? part.text : [])),
  )
  const { text } = await generateText({
    model: titleModel(),
    system: 'Write a title of at most five words for a chat that begins with this message. Reply with the title alone.',
    prompt: words.join('\n').slice(0, 2000) || 'An attachment',
    maxOutputTokens: 30,
  })
  return text.trim()
}
