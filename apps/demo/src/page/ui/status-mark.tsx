import type { Status } from '@inkfirst/client'
import type { ReactNode } from 'react'

const WORDS: Record<Status, string> = { idle: 'Idle', working: 'Working', waiting: 'Needs you', failed: 'Failed' }

export function StatusMark({ status }: { status: Status }): ReactNode {
  return <span className={`mark ${status}`}>{WORDS[status]}</span>
}
