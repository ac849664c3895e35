import { type ComponentProps, type ReactNode, useId, useRef, useState } from 'react'

const MARGIN = 8
const GAP = 6

export interface PopoverProps {
  /** Names the button and what it opens. */
  label: string
  /** The button's class and content. */
  className: string
  face: ReactNode
  children: ReactNode
}

interface Props extends PopoverProps {
  panel: ComponentProps<'div'> & { role: 'menu' | 'dialog' }
  onOpen?: (panel: HTMLElement) => void
}

/** A button, and a panel that it opens beside itself. Esc or a click outside closes the panel. */
export function Popover({ label, className, face, panel, onOpen, children }: Props): ReactNode {
  const id = useId()
  const button = useRef<HTMLButtonElement>(null)
  const [isOpen, setOpen] = useState(false)
  return (
    <>
      <button
        ref={button}
        type="button"
        className={className}
        aria-label={label}
        title={label}
        popoverTarget={id}
        aria-haspopup={panel.role}
        aria-expanded={isOpen}
      >
        {face}
      </button>
      <div
        {...panel}
        id={id}
        popover="auto"
        aria-label={label}
        onBeforeToggle={({ currentTarget }) => place(currentTarget, button.current!.getBoundingClientRect())}
        onToggle={({ newState, currentTarget }) => {
          setOpen(newState === 'open')
          if (newState === 'open') onOpen?.(currentTarget)
        }}
      >
        {children}
      </div>
    </>
  )
}

/** Puts a panel on the side of its button that has more room. It is still hidden, so its width comes from its style. */
function place(panel: HTMLElement, { top, bottom, left, right }: DOMRect): void {
  const width = parseFloat(getComputedStyle(panel).width)
  const start = left + width + MARGIN > innerWidth ? right - width : left
  const isBelow = top < innerHeight / 2
  const offset = (isBelow ? bottom : innerHeight - top) + GAP
  panel.style.inset = `${isBelow ? `${offset}px auto auto` : `auto auto ${offset}px`} ${Math.max(MARGIN, start)}px`
  panel.style.maxHeight = `${innerHeight - offset - MARGIN}px`
}
