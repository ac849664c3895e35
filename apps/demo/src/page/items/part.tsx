import type { ItemOf } from '@inkfirst/client'
import { Info } from 'lucide-react'
import type { ReactNode } from 'react'
import { Attachments } from './attachments.tsx'
import { Checklist } from './checklist.tsx'

export function Part({ item: { part } }: { item: ItemOf<'part'> }): ReactNode {
  if (part.type === 'checklist') return <Checklist entries={part.data ?? []} />
  if (part.type === 'source') return <Note words={['Source:', part.title, part.url ?? part.filename]} />
  if (part.type !== 'file') return null
  const [prefix] = /^data:[^,]*;base64,/.exec(part.url) ?? []
  if (!prefix) return <Note words={['File:', part.filename, part.url]} />
  const source = { type: 'base64', media_type: part.mediaType, data: part.url.slice(prefix.length) } as const
  return <Attachments attachments={[{ type: 'document', name: part.filename, source }]} />
}

function Note({ words }: { words: (string | undefined)[] }): ReactNode {
  return (
    <p className="note">
      <Info /> <span>{words.filter(Boolean).join(' ')}</span>
    </p>
  )
}
