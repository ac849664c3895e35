import { errorInfo } from '@inkfirst/core'
import type { EmbeddingFunction } from 'chromadb'
import pTimeout from 'p-timeout'
import { failed } from './errors.ts'
import { digest } from './values.ts'

const SECRET = /key|secret|password|auth|credential|header|token(?!s|iz)/i

/** Tells one embedder from another. Its key is left out, so a new key rebuilds nothing. */
export function identityOf(embedder: EmbeddingFunction): string {
  const config = JSON.stringify(embedder.getConfig?.() ?? {}, (name, value: unknown) =>
    SECRET.test(name) ? undefined : value,
  )
  return digest([embedder.name ?? embedder.constructor?.name, config])
}

export async function embed(
  embedder: EmbeddingFunction,
  texts: string[],
  as: 'passage' | 'query',
  timeoutMs: number,
): Promise<number[][]> {
  try {
    const answer = Promise.resolve((as === 'query' && embedder.generateForQueries?.(texts)) || embedder.generate(texts))
    const message = `It did not answer within ${timeoutMs} ms. If it is only slow, raise timeoutMs`
    const vectors = await pTimeout(answer, { milliseconds: Math.max(timeoutMs, 1), message })
    if (vectors.length === texts.length) return vectors
    throw new Error(`It gave ${vectors.length} vectors for ${texts.length} texts, and must give one for each`)
  } catch (error) {
    throw failed(`The embedding function failed. ${errorInfo(error).message}`, error)
  }
}
