import { Check, type LucideIcon } from 'lucide-react'
import type { KeyboardEvent, MouseEvent, ReactNode } from 'react'
import { Popover, type PopoverProps } from './popover.tsx'

export function Menu(props: PopoverProps): ReactNode {
  const panel = { className: 'menu', role: 'menu', onClickCapture: closeOnChoice, onKeyDown: moveFocus } as const
  return <Popover {...props} panel={panel} onOpen={focusFirst} />
}

function focusFirst(menu: HTMLElement): void {
  const first = menu.querySelector<HTMLElement>('[aria-checked=true]') ?? menu.querySelector('button')
  first?.focus()
}

function closeOnChoice({ target, currentTarget }: MouseEvent<HTMLElement>): void {
  if ((target as Element).closest('button')) currentTarget.hidePopover()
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

interface ChoiceProps {
  label: string
  description?: string
  isChecked: boolean
  disabled: boolean
  onClick: () => void
}

/** A disabled choice can still have the focus, so that a screen reader can read the menu. */
export function MenuChoice({ label, description, isChecked, disabled, onClick }: ChoiceProps): ReactNode {
  return (
    <button
      type="button"
      role="menuitemradio"
      tabIndex={-1}
      aria-checked={isChecked}
      aria-disabled={disabled}
      onClick={disabled ? undefined : onClick}
    >
      <Check />
      <span>
        {label} {description && <small>{description}</small>}
      </span>
    </button>
  )
}
