import { type KeyboardEvent, type ReactNode, useState } from 'react'
import { FormDialog } from './dialog.tsx'

interface Props {
  title: string
  label: string
  action: string
  initial: string
  note?: string
  isOneLine?: boolean
  onSubmit: (text: string) => Promise<unknown>
  onClose: () => void
  children?: ReactNode
}

export function TextDialog({ label, initial, note, isOneLine, onSubmit, children, ...dialog }: Props): ReactNode {
  const [text, setText] = useState(initial)
  return (
    <FormDialog {...dialog} onSubmit={() => onSubmit(text)}>
      <label className="field">
        {label}
        {isOneLine ? (
          <input value={text} onChange={(e) => setText(e.target.value)} onFocus={(e) => e.target.select()} required />
        ) : (
          <textarea value={text} onChange={(e) => setText(e.target.value)} onKeyDown={submitOnEnter} ref={caretAtEnd} />
        )}
      </label>
      {children}
      {note && <p className="muted">{note}</p>}
    </FormDialog>
  )
}

function caretAtEnd(box: HTMLTextAreaElement | null): void {
  box?.setSelectionRange(box.value.length, box.value.length)
}

/** Enter makes a new line with Shift, on a touch keyboard, and while an input method is composing. */
export function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return
  if (matchMedia('(pointer: coarse)').matches && !event.ctrlKey && !event.metaKey) return
  event.preventDefault()
  event.currentTarget.form?.requestSubmit()
}
