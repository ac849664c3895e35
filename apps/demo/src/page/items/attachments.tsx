import type { Attachment } from '@inkfirst/client'
import { FileText, X } from 'lucide-react'
import { memo, type ReactNode, useState } from 'react'
import { IMAGE_TYPES } from '../composer/files.ts'
import { download } from '../lib/download.ts'
import { IconButton } from '../ui/buttons.tsx'
import { Dialog } from '../ui/dialog.tsx'

interface Props {
  attachments?: Attachment[]
  onRemove?: (index: number) => void
}

export function Attachments({ attachments, onRemove }: Props): ReactNode {
  if (!attachments?.length) return null
  return (
    <ul className="attachments">
      {attachments.map(({ source }, index) => (
        <li key={index}>
          {IMAGE_TYPES.includes(source.media_type) ? <Picture source={source} /> : <Document source={source} />}
          {onRemove && <IconButton icon={X} label="Remove attachment" onClick={() => onRemove(index)} />}
        </li>
      ))}
    </ul>
  )
}

const Picture = memo(function Picture({ source }: Pick<Attachment, 'source'>): ReactNode {
  const [isLarge, setLarge] = useState(false)
  const image = <img alt="Attached image" src={`data:${source.media_type};base64,${source.data}`} />
  return (
    <>
      <button type="button" className="thumbnail" title="Enlarge" onClick={() => setLarge(true)}>
        {image}
      </button>
      {isLarge && (
        <Dialog label="Image" className="lightbox" onClose={() => setLarge(false)}>
          <IconButton icon={X} label="Close" onClick={() => setLarge(false)} />
          {image}
        </Dialog>
      )}
    </>
  )
})

/** The file is downloaded and never opened, because its type comes from an agent or an old file and can't be trusted. */
function Document({ source }: Pick<Attachment, 'source'>): ReactNode {
  const isPdf = source.media_type === 'application/pdf'
  const save = (): void => {
    const bytes = Uint8Array.from(atob(source.data), (byte) => byte.charCodeAt(0))
    download(new Blob([bytes], { type: 'application/octet-stream' }), isPdf ? 'attachment.pdf' : 'attachment')
  }
  return (
    <button type="button" className="thumbnail document" title="Download" onClick={save}>
      <FileText /> {isPdf ? 'PDF' : 'File'}
    </button>
  )
}
