import type { Choice } from '@inkfirst/client'
import { type ReactNode, useState } from 'react'
import type { Option } from './options.ts'

/** No model has this id. */
const ANOTHER = '\n'

interface Props {
  option: Option
  choices: Choice[]
  value: string
  onChange: (value: string) => void
}

/** One option in a form. A model that the agent doesn't list can be typed. */
export function OptionField({ option: { name, title }, choices, value, onChange }: Props): ReactNode {
  const [isTyping, setTyping] = useState(false)
  const isModel = name === 'model'
  if (!isModel && choices.length === 0) return null
  const unlisted = value && !choices.some(({ id }) => id === value) ? [{ id: value, label: value }] : []
  return (
    <label className="field">
      {title}
      {isTyping || choices.length === 0 ? (
        <input
          value={value}
          placeholder="Its default"
          spellCheck={false}
          autoFocus={isTyping}
          onFocus={({ target }) => {
            setTyping(true)
            target.select()
          }}
          onChange={({ target }) => onChange(target.value.trim())}
          onBlur={() => setTyping(false)}
        />
      ) : (
        <select
          value={value}
          onChange={({ target }) => (target.value === ANOTHER ? setTyping(true) : onChange(target.value))}
        >
          <option value="">Its default</option>
          {[...unlisted, ...choices].map(({ id, label, description }: Choice) => (
            <option key={id} value={id} title={description}>
              {label}
            </option>
          ))}
          {isModel && <option value={ANOTHER}>Another…</option>}
        </select>
      )}
    </label>
  )
}
