import type { Item, ItemOf } from '@inkfirst/client'
import { Info } from 'lucide-react'
import type { ReactNode } from 'react'
import { Attachments } from './attachments.tsx'

/** Of a reply's parts, the page shows sources and files. The rest is for apps that know what it means. */
export function isShown(item: Item): boolean {
  return item.kind !== 'part' || item.part.type === 'source' || item.part.type === 'file'
}

export function Part({ item: { part } }: { item: ItemOf<'part'> }): ReactNode {
  if (part.type === 'source') return <Note words={['Source:', part.title, part.url ?? part.filename]} />
  if (part.type !== 'file') return null
  const [prefix] = /^data:[^,]*;base64,/.exec(part.url) ?? []
  if (!prefix) return <Note words={['File:', part.filename, part.url]} />
  const source = { type: 'base64', media_type: part.mediaType, data: part.url.slice(prefix.length) } as const
  return <Attachments attachments={[{ type: 'document', source }]} />
}

function Note({ words }: { words: (string | undefined)[] }): ReactNode {
  return (
    <p className="note">
      <Info /> <span>{words.filter(Boolean).join(' ')}</span>
    </p>
  )
}
