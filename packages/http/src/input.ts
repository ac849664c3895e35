import { requestJson } from '@inkfirst/core/internal/node'
import type { Context } from 'hono'

// The host checks the shape of whatever it is given.

export function numbers<K extends string>(c: Context, ...names: K[]): Partial<Record<K, number>> {
  const given = names.flatMap((name) => (c.req.query(name) ? [[name, Number(c.req.query(name))]] : []))
  return Object.fromEntries(given) as Partial<Record<K, number>>
}

export function metadata<T>(c: Context): T | undefined {
  const text = c.req.query('metadata')
  return text ? (requestJson(text, '`metadata`') as T) : undefined
}

export async function body<T>(c: Context): Promise<T> {
  return (requestJson((await c.req.text()) || '{}', 'The body') ?? {}) as T
}
