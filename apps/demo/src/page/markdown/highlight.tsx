import type { RootContent } from 'hast'
import { common, createLowlight } from 'lowlight'
import type { ReactNode } from 'react'

const LONGEST = 50_000

const lowlight = createLowlight(common)

export function highlight(text: string, language: string): ReactNode {
  if (text.length > LONGEST || !lowlight.registered(language)) return text
  return lowlight.highlight(language, text).children.map(draw)
}

function draw(node: RootContent, key: number): ReactNode {
  if (node.type !== 'element') return 'value' in node ? node.value : null
  return (
    <span key={key} className={(node.properties.className as string[]).join(' ')}>
      {node.children.map(draw)}
    </span>
  )
}
