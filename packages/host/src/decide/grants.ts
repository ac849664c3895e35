import { InkfirstError } from '@inkfirst/core'
import { grantsOf } from '@inkfirst/core/internal'
import type { Draft } from './draft.ts'

/** Revoking a grant that has ended already does nothing, so that a retry is safe. */
export function revoke(draft: Draft, id: number): void {
  const scope = draft.state.granted.find(([, given]) => given === id)?.[0]
  if (scope === undefined) throw new InkfirstError('not_found', `This chat has no grant ${id}`)
  if (draft.state.allowed.includes(scope)) draft.add({ type: 'revoke', scope })
}

export function revokeAll(draft: Draft): void {
  for (const { scope } of grantsOf(draft.state)) draft.add({ type: 'revoke', scope })
}
