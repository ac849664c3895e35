import { Ellipsis, type LucideIcon } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useId, useState } from 'react'
import { IconButton } from './buttons.tsx'

export function Menu({
  label,
  onOpen,
  children,
}: {
  label: string
  onOpen: () => void
  children: ReactNode
}): ReactNode {
  const id = useId()
  const [isOpen, setOpen] = useState(false)
  return (
    <>
      <IconButton icon={Ellipsis} label={label} popoverTarget={id} aria-haspopup="menu" aria-expanded={isOpen} />
      <div
        id={id}
        className="menu"
        popover="auto"
        role="menu"
        aria-label={label}
        onToggle={({ newState, currentTarget }) => {
          setOpen(newState === 'open')
          if (newState !== 'open') return
          currentTarget.querySelector('button')?.focus()
          onOpen()
        }}
        onClickCapture={(event) => event.currentTarget.hidePopover()}
        onKeyDown={moveFocus}
      >
        {children}
      </div>
    </>
  )
}

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  if (event.key === 'Tab') return event.currentTarget.hidePopover()
  const items = [...event.currentTarget.querySelectorAll<HTMLElement>('button:enabled')]
  const at = items.indexOf(event.target as HTMLElement)
  const next = { ArrowDown: (at + 1) % items.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key]
  if (next === undefined) return
  event.preventDefault()
  items.at(next)?.focus()
}

interface ItemProps {
  icon: LucideIcon
  label: string
  disabled?: boolean
  className?: string
  onClick: () => void
}

export function MenuItem({ icon: Icon, label, ...button }: ItemProps): ReactNode {
  return (
    <button type="button" role="menuitem" tabIndex={-1} {...button}>
      <Icon />
      {label}
    </button>
  )
}
