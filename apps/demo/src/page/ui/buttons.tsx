import { Check, Copy, type LucideIcon, PanelLeft } from 'lucide-react'
import { type ComponentProps, type ReactNode, useState } from 'react'
import { isDrawerOpen } from '../lib/panels.ts'

type Props = ComponentProps<'button'> & { icon: LucideIcon; label: string }

export function IconButton({ icon: Icon, label, className = '', ...rest }: Props): ReactNode {
  return (
    <button type="button" className={`icon ${className}`} aria-label={label} title={label} {...rest}>
      <Icon />
    </button>
  )
}

export function CopyButton({ text, label = 'Copy' }: { text: string; label?: string }): ReactNode {
  const [isCopied, setCopied] = useState(false)
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(text)
    setCopied(true)
    setTimeout(() => setCopied(false), 1500)
  }
  return <IconButton icon={isCopied ? Check : Copy} label={isCopied ? 'Copied' : label} onClick={() => void copy()} />
}

export function DrawerButton(): ReactNode {
  return <IconButton icon={PanelLeft} label="Chats" className="narrow-only" onClick={() => isDrawerOpen.set(true)} />
}
