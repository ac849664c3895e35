import { applyPatch, type StructuredPatch } from 'diff'

export { parsePatch as parseDiff } from 'diff'

/** The text after a patch, or `undefined` if the patch does not fit it. */
export function patched(before: string, patch: StructuredPatch): string | undefined {
  const after = applyPatch(before, patch, { autoConvertLineEndings: false })
  return after === false ? undefined : after
}
