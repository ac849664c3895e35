import type { LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'

interface Props {
  icon: LucideIcon
  title: string
  tone?: 'warning' | 'error'
  role?: 'alert'
  /** A control that helps the user solve the problem. */
  action?: ReactNode
  children: ReactNode
}

export function Callout({ icon: Icon, title, tone = 'warning', role, action, children }: Props): ReactNode {
  return (
    <div className={`callout ${tone}`} role={role}>
      <Icon />
      <div>
        <strong>{title}</strong>
        <p>{children}</p>
      </div>
      {action}
    </div>
  )
}

/** Fills the place of content that isn't there. */
export function Empty({ icon: Icon, title, role, action, children }: Omit<Props, 'tone'>): ReactNode {
  return (
    <div className="empty" role={role}>
      <Icon />
      <h2>{title}</h2>
      <p>{children}</p>
      {action}
    </div>
  )
}
