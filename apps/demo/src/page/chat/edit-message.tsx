import type { Attachment, Content } from '@inkfirst/client'
import { type ReactNode, useState } from 'react'
import { contentOf } from '../composer/draft.ts'
import { Attachments } from '../items/attachments.tsx'
import { TextDialog } from '../ui/text-dialog.tsx'

interface Props {
  title: string
  action: string
  note?: string
  message: { text: string; attachments?: Attachment[] }
  onSubmit: (content: Content) => Promise<unknown>
  onClose: () => void
}

/** Edits a message's text. Its attachments stay, unless they are removed. */
export function EditMessage({ message, onSubmit, ...dialog }: Props): ReactNode {
  const [attachments, setAttachments] = useState(message.attachments ?? [])
  const submit = async (text: string): Promise<unknown> => {
    const content = contentOf(text, attachments)
    if (content.length === 0) throw new Error('The message is empty.')
    return onSubmit(content)
  }
  return (
    <TextDialog {...dialog} label="Your message" initial={message.text} onSubmit={submit}>
      <Attachments attachments={attachments} onRemove={(at) => setAttachments(attachments.toSpliced(at, 1))} />
    </TextDialog>
  )
}
