import { type ReactNode, useLayoutEffect, useRef, useState } from 'react'
import { messageOf } from '../lib/client.ts'

interface DialogProps {
  label: string
  className: string
  onClose: () => void
  children: ReactNode
}

/** A native modal, which holds the focus, closes on Esc, and gives the focus back. */
export function Dialog({ label, className, onClose, children }: DialogProps): ReactNode {
  const ref = useRef<HTMLDialogElement>(null)
  useLayoutEffect(() => {
    const dialog = ref.current!
    dialog.showModal()
    return () => dialog.close()
  }, [])
  return (
    <dialog
      ref={ref}
      className={className}
      aria-label={label}
      onClose={(event) => event.target === ref.current && onClose()}
      onMouseDown={(event) => event.target === ref.current && onClose()}
    >
      {children}
    </dialog>
  )
}

interface FormProps {
  title: string
  action: string
  isDangerous?: boolean
  /** The dialog closes when this resolves, and says why if it rejects. */
  onSubmit: () => Promise<unknown>
  onClose: () => void
  children: ReactNode
}

export function FormDialog({ title, action, isDangerous, onSubmit, onClose, children }: FormProps): ReactNode {
  const [isBusy, setBusy] = useState(false)
  const [problem, setProblem] = useState('')
  const submit = (): void => {
    if (isBusy) return
    setBusy(true)
    onSubmit().then(onClose, (error: unknown) => {
      setProblem(messageOf(error))
      setBusy(false)
    })
  }
  return (
    <Dialog label={title} className="modal" onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault()
          submit()
        }}
      >
        <h2>{title}</h2>
        {children}
        {problem && (
          <p className="problem" role="alert">
            {problem}
          </p>
        )}
        <div className="buttons end">
          <button type="button" className="button" onClick={onClose}>
            Cancel
          </button>
          <button className={`button ${isDangerous ? 'danger' : 'primary'}`} aria-disabled={isBusy}>
            {action}
          </button>
        </div>
      </form>
    </Dialog>
  )
}
