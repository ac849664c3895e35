import { memo, type ReactNode, useEffect } from 'react'
import { Store, useStore } from '../lib/store.ts'
import { CopyButton } from '../ui/buttons.tsx'

/** The grammars are a third of the page's code, so they load with the first block that needs them. */
const highlighter = new Store<typeof import('./highlight.tsx') | undefined>(undefined)

export const Code = memo(function Code({ text, language }: { text: string; language?: string }): ReactNode {
  const loaded = useStore(highlighter)
  useEffect(() => {
    if (language && !loaded) import('./highlight.tsx').then(highlighter.set, () => {})
  }, [language, loaded])
  return (
    <figure className="code">
      <figcaption>
        <span>{language}</span>
        <CopyButton text={text} label="Copy code" />
      </figcaption>
      <pre>
        <code>{language && loaded ? loaded.highlight(text, language) : text}</code>
      </pre>
    </figure>
  )
})
