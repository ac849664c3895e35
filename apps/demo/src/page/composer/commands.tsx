import type { Offers } from '@inkfirst/client'
import { type ComponentProps, type KeyboardEvent, type ReactNode, useId, useState } from 'react'
import { count } from '../lib/format.ts'

export type Command = Offers['commands'][number]

interface Completion {
  list: ReactNode
  /** Ties the message box to the list. */
  boxProps: ComponentProps<'textarea'>
  /** Prevents the default of each key that it uses. */
  onKeyDown: (event: KeyboardEvent) => void
}

/** The commands that contain a text of one word that starts with a slash. Those that begin with it come first. */
function matching(commands: Command[], text: string): Command[] {
  if (!/^\/\S*$/.test(text)) return []
  const typed = text.toLowerCase()
  const rank = ({ name }: Command): number => (name === text ? 0 : name.toLowerCase().startsWith(typed) ? 1 : 2)
  return commands.filter(({ name }) => name.toLowerCase().includes(typed.slice(1))).sort((a, b) => rank(a) - rank(b))
}

/** Completes a command in the message box. The focus stays in the box, so a phone's keyboard stays up. */
export function useCompletion(commands: Command[], text: string, setText: (text: string) => void): Completion {
  const id = useId()
  // A move or a dismissal holds only until the text changes.
  const [moved, setMoved] = useState({ text, at: 0, isDismissed: false })
  if (moved.text !== text) setMoved({ text, at: 0, isDismissed: false })
  const matches = moved.isDismissed ? [] : matching(commands, text)
  const at = Math.min(moved.at, matches.length - 1)
  const active = matches[at]
  const pick = ({ name }: Command): void => setText(`${name} `)

  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, shiftKey, ctrlKey, metaKey, altKey, nativeEvent } = event
    if (!active || shiftKey || ctrlKey || metaKey || altKey || nativeEvent.isComposing) return
    const step = { ArrowDown: 1, ArrowUp: matches.length - 1 }[key]
    if (step !== undefined) setMoved({ ...moved, at: (at + step) % matches.length })
    else if (key === 'Escape') setMoved({ ...moved, isDismissed: true })
    // Enter sends a command that is typed in full.
    else if (key === 'Tab' || (key === 'Enter' && active.name !== text)) pick(active)
    else return
    event.preventDefault()
  }

  const picked = commands.find(({ name, hint }) => hint && text === `${name} `)
  const list = (
    <>
      <span className="unseen" aria-live="polite">
        {active && count(matches.length, 'command')}
      </span>
      {active && (
        <ul
          id={id}
          className="commands"
          role="listbox"
          aria-label="Commands"
          tabIndex={-1}
          onMouseDown={(event) => event.preventDefault()}
        >
          {matches.map((command, index) => (
            <li
              key={index}
              ref={index === at ? reveal : undefined}
              id={`${id}-${index}`}
              role="option"
              aria-selected={index === at}
              onClick={() => pick(command)}
            >
              <Usage {...command} />
            </li>
          ))}
        </ul>
      )}
      {picked && (
        <p id={id} className="command-usage">
          <Usage {...picked} />
        </p>
      )}
    </>
  )
  const boxProps: Completion['boxProps'] = {
    'aria-autocomplete': commands.length > 0 ? 'list' : undefined,
    'aria-controls': active && id,
    'aria-activedescendant': active && `${id}-${at}`,
    'aria-describedby': picked && id,
  }
  return { list, boxProps, onKeyDown }
}

function Usage({ name, hint, description }: Command): ReactNode {
  return (
    <>
      <code>
        {name} <span className="muted">{hint}</span>
      </code>{' '}
      <small>{description}</small>
    </>
  )
}

function reveal(option: HTMLElement | null): void {
  option?.scrollIntoView({ block: 'nearest' })
}
