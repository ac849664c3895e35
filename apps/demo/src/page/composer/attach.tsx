import { Paperclip } from 'lucide-react'
import { type ClipboardEvent, type ReactNode, useEffect, useRef, useState } from 'react'
import { IconButton } from '../ui/buttons.tsx'
import { attempt } from '../ui/toast.tsx'
import type { Draft } from './draft.ts'

export function AttachButton({ draft }: { draft: Draft }): ReactNode {
  const picker = useRef<HTMLInputElement>(null)
  return (
    <>
      <IconButton
        icon={Paperclip}
        label="Attach an image, a PDF or a text file"
        onClick={() => picker.current?.click()}
      />
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          attempt(draft.attach([...target.files!]))
          target.value = ''
        }}
      />
    </>
  )
}

export function attachPasted(draft: Draft, event: ClipboardEvent): void {
  const { files, types } = event.clipboardData
  if (files.length === 0) return
  // Cells copied from a spreadsheet come as text and as a picture.
  if (!types.includes('text/plain')) event.preventDefault()
  attempt(draft.attach([...files]))
}

/** Attaches files that are dropped anywhere on the page, and says whether some are being dragged over it. */
export function useDrop(draft: Draft): boolean {
  const [isOver, setOver] = useState(false)
  useEffect(() => {
    const end = new AbortController()
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return
      event.preventDefault()
      setOver(event.type === 'dragover' || (event.type === 'dragleave' && event.relatedTarget !== null))
      if (event.type === 'drop') attempt(draft.attach([...event.dataTransfer.files]))
    }
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      addEventListener(type, onDrag, { signal: end.signal })
    return () => end.abort()
  }, [draft])
  return isOver
}
