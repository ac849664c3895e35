import { errorInfo, InkfirstError } from '@inkfirst/core'

/** Compares names, since the class may come from another copy of the client. */
export function isChromaError(error: unknown, ...kinds: string[]): boolean {
  return error instanceof Error && kinds.some((kind) => error.name === `Chroma${kind}Error`)
}

export function failed(message: string, cause?: unknown): InkfirstError {
  return new InkfirstError('mirror_failed', message, { cause })
}

/** The rest of an error message that begins "Chroma at URL". */
export function explain(error: unknown): string {
  const { message } = errorInfo(error)
  if (isChromaError(error, 'Connection')) return 'could not be reached. Start it, or check its URL'
  if (isChromaError(error, 'Auth', 'Forbidden')) return `refused access (${message}). Check the key in its headers`
  if (isChromaError(error, 'NotFound'))
    return 'answered 404. Check that it is Chroma 1.0 or later, and that the tenant and database exist'
  return `failed: ${message}. If this lasts, see its log, or rebuild the mirror`
}
