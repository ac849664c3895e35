import type { ItemOf } from '@inkfirst/client'
import type { ReactNode } from 'react'
import { spelledOut } from '../lib/format.ts'

type Input = ItemOf<'tool'>['input']

const SUBJECTS = ['command', 'cmd', 'file_path', 'notebook_path', 'path', 'pattern', 'query', 'url', 'description']

/** The one field that says most about a call. */
export function subjectOf(input: Input): string {
  const subject = [...SUBJECTS.map((name) => input[name]), ...Object.values(input)].find((v) => typeof v === 'string')
  // A patch is named after its first file.
  const patched = /^--- (?:\/dev\/null\n\+\+\+ )?(.+)\n/.exec(subject ?? '')?.[1]
  return spelledOut((patched ?? subject ?? '').slice(0, 200))
}

export function CallInput({ input }: { input: Input }): ReactNode {
  const fields = Object.entries(input).filter(([, value]) => value !== undefined && value !== null)
  if (fields.length === 0) return null
  return (
    <dl className="call-input" tabIndex={0}>
      {fields.map(([name, value]) => (
        <div key={name}>
          <dt>{spelledOut(name)}</dt>
          <dd>{spelledOut(typeof value === 'string' ? value : JSON.stringify(value, null, 2))}</dd>
        </div>
      ))}
    </dl>
  )
}
