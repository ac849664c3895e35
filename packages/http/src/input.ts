import { hasCode, InkfirstError } from '@inkfirst/core'
import { parseJson } from '@inkfirst/core/internal'
import type { Context } from 'hono'

// The host checks the shape of whatever it is given.

export function numbers<K extends string>(c: Context, ...names: K[]): Partial<Record<K, number>> {
  const given = names.flatMap((name) => (c.req.query(name) ? [[name, Number(c.req.query(name))]] : []))
  return Object.fromEntries(given) as Partial<Record<K, number>>
}

export function metadata<T>(c: Context): T | undefined {
  const text = c.req.query('metadata')
  return text ? (fromJson(text, '`metadata`') as T) : undefined
}

export async function body<T>(c: Context): Promise<T> {
  return (fromJson((await c.req.text()) || '{}', 'The body') ?? {}) as T
}

function fromJson(text: string, what: string): unknown {
  try {
    return parseJson(text, { maxValues: 100_000, refuseDeep: true })
  } catch (cause) {
    if (hasCode(cause, 'too_large')) throw cause
    throw new InkfirstError('invalid_input', `${what} is not JSON: ${(cause as Error).message}`, { cause })
  }
}
