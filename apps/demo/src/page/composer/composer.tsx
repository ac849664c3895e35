import type { Content } from '@inkfirst/client'
import { ArrowUp, Paperclip, Square } from 'lucide-react'
import { type ClipboardEvent, type DragEvent, memo, type ReactNode, useLayoutEffect, useRef } from 'react'
import { Attachments } from '../items/attachments.tsx'
import { useKeys } from '../lib/hooks.ts'
import { useStore } from '../lib/store.ts'
import { IconButton } from '../ui/buttons.tsx'
import { submitOnEnter } from '../ui/text-dialog.tsx'
import { attempt } from '../ui/toast.tsx'
import type { Draft } from './draft.ts'
import { attachmentFrom, FILE_TYPES } from './files.ts'

interface Props {
  draft: Draft
  placeholder: string
  canStop: boolean
  /** The callback must clear the draft once the message is saved. */
  onSend: (content: Content) => void
  onStop: () => void
}

export function focusComposer(): void {
  // On a phone, the focus would bring up a keyboard that nobody asked for.
  if (!matchMedia('(pointer: coarse)').matches) document.getElementById('message')?.focus()
}

export const Composer = memo(function Composer({ draft, placeholder, canStop, onSend, onStop }: Props): ReactNode {
  const [text, attachments] = [useStore(draft.text), useStore(draft.attachments)]
  const picker = useRef<HTMLInputElement>(null)
  useLayoutEffect(focusComposer, [])
  useKeys(({ key }) => key === 'Escape' && canStop && onStop())

  const attach = async (files: File[]): Promise<void> => {
    const added = await Promise.all(files.map(attachmentFrom))
    draft.attachments.set([...draft.attachments.get(), ...added])
  }
  const takeFiles = (event: ClipboardEvent | DragEvent, { files, types }: DataTransfer): void => {
    if (files.length === 0) return
    // Cells copied from a spreadsheet come as text and as a picture.
    if (event.type !== 'paste' || !types.includes('text/plain')) event.preventDefault()
    attempt(attach([...files]))
  }

  return (
    <form
      className="composer"
      onSubmit={(event) => {
        event.preventDefault()
        if (draft.content.length) onSend(draft.content)
        focusComposer()
      }}
      onDragOver={(event) => event.dataTransfer.types.includes('Files') && event.preventDefault()}
      onDrop={(event) => takeFiles(event, event.dataTransfer)}
    >
      <Attachments attachments={attachments} onRemove={(at) => draft.attachments.set(attachments.toSpliced(at, 1))} />
      <textarea
        id="message"
        aria-label="Message"
        placeholder={placeholder}
        rows={2}
        value={text}
        onChange={(event) => draft.text.set(event.target.value)}
        onKeyDown={submitOnEnter}
        onPaste={(event) => takeFiles(event, event.clipboardData)}
      />
      <div className="buttons">
        <IconButton icon={Paperclip} label="Attach an image or PDF" onClick={() => picker.current?.click()} />
        <input
          ref={picker}
          type="file"
          accept={FILE_TYPES.join()}
          multiple
          hidden
          onChange={({ target }) => {
            attempt(attach([...target.files!]))
            target.value = ''
          }}
        />
        <span className="spacer" />
        {canStop && (
          <button type="button" className="button" aria-keyshortcuts="Escape" onClick={onStop}>
            <Square className="filled" /> Stop <kbd aria-hidden>Esc</kbd>
          </button>
        )}
        <IconButton icon={ArrowUp} label="Send" type="submit" className="primary" disabled={!draft.content.length} />
      </div>
    </form>
  )
})
