import { convertFileListToFileUIParts, type FileUIPart } from 'ai'
import { type ChangeEvent, type KeyboardEvent, type ReactNode, useState } from 'react'
import styles from './composer.module.css'
import { Icon } from './icon'

interface Props {
  isBusy: boolean
  onSend: (message: { text: string; files: FileUIPart[] } | { files: FileUIPart[] }) => void
  onStop: () => void
}

export function Composer({ isBusy, onSend, onStop }: Props): ReactNode {
  const [text, setText] = useState('')
  const [files, setFiles] = useState<FileUIPart[]>([])
  const hasText = text.trim() !== ''
  const isEmpty = !hasText && files.length === 0

  function send(): void {
    if (isEmpty) return
    onSend(hasText ? { text, files } : { files })
    setText('')
    setFiles([])
  }

  function sendOnEnter(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return
    event.preventDefault()
    send()
  }

  async function attach({ target }: ChangeEvent<HTMLInputElement>): Promise<void> {
    const chosen = await convertFileListToFileUIParts(target.files ?? undefined)
    setFiles((files) => [...files, ...chosen])
    target.value = ''
  }

  return (
    <div className={styles.composer}>
      {files.map((file, index) => (
        <button key={index} title="Remove" onClick={() => setFiles(files.toSpliced(index, 1))}>
          {file.filename} <Icon name="close" />
        </button>
      ))}
      <div className={styles.row}>
        <label className="icon" title="Attach files">
          <Icon name="attach" />
          <input type="file" multiple aria-label="Attach files" onChange={(event) => void attach(event)} />
        </label>
        <textarea
          aria-label="Message"
          placeholder="Message"
          rows={1}
          autoFocus
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={sendOnEnter}
        />
        {isBusy && isEmpty ? (
          <button className="icon primary" aria-label="Stop" onClick={onStop}>
            <Icon name="stop" />
          </button>
        ) : (
          <button className="icon primary" aria-label="Send" disabled={isEmpty} onClick={send}>
            <Icon name="send" />
          </button>
        )}
      </div>
    </div>
  )
}
