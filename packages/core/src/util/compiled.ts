import { z } from 'zod'

const made = new WeakMap<z.ZodType, z.ZodType>()

/** The same schema, several times faster. That takes milliseconds at its first use, so it is for what is parsed in bulk. */
export function compiled<T extends z.ZodType>(schema: T): T {
  if (!made.has(schema)) made.set(schema, z.config().jitless ? schema : z.compile(schema))
  return made.get(schema) as T
}
