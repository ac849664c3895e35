import { applyPatch, parsePatch, reversePatch, type StructuredPatch } from 'diff'

/** One entry for each file. A diff that is malformed has none. */
export function parseDiff(diff: string): StructuredPatch[] {
  try {
    return parsePatch(diff)
  } catch {
    return []
  }
}

/** Undefined if the patch does not fit the text. */
export function patched(before: string, patch: StructuredPatch): string | undefined {
  const after = applyPatch(before, patch, { autoConvertLineEndings: false })
  return after === false ? undefined : after
}

export function unpatched(after: string, patch: StructuredPatch): string | undefined {
  return patched(after, reversePatch(patch))
}
