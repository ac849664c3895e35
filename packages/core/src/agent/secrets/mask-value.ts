import { maskText } from './mask-text.ts'
import type { Secret } from './secrets-in.ts'

/** The fields of an event that tie it to others, or that a provider must get back exactly. */
const OPAQUE_FIELD = /^(?:key|parent|reply|send|resume|id)$|Id$|_id$|[sS]ignature$|[eE]ncrypted/

/** A value or an error, with the secrets masked in every string. A value with no secret is returned as it is, not copied. */
export function maskValue<T>(secrets: Secret[], value: T): T {
  return walk(secrets, value, false, new Map()) as T
}

/** The same for an agent's event, but its ids, signatures and attachments are left as they are. */
export function maskEvent<T>(secrets: Secret[], event: T): T {
  return walk(secrets, event, true, new Map()) as T
}

function walk(secrets: Secret[], value: unknown, sparesOpaque: boolean, seen: Map<object, unknown>): unknown {
  if (typeof value === 'string') return maskText(secrets, value)
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value
  if (sparesOpaque && 'type' in value && value.type === 'base64') return value
  if (seen.has(value)) return seen.get(value)
  seen.set(value, value)

  const fields = fieldsOf(value)
  const masked = fields.map(([key, field]): [string, unknown] => {
    if (sparesOpaque && typeof field === 'string' && OPAQUE_FIELD.test(key)) return [key, field]
    return [maskText(secrets, key), walk(secrets, field, sparesOpaque && !isFreeForm(value, key), seen)]
  })
  if (masked.some(([key, field], i) => key !== fields[i]![0] || !Object.is(field, fields[i]![1])))
    seen.set(value, rebuilt(value, masked))
  return seen.get(value)
}

/** Every field of what a model, a tool or an app made is masked, even one with a name such as `id`. */
function isFreeForm(holder: object, key: string): boolean {
  return key === 'input' || key === 'details' || ((key === 'data' || key === 'output') && 'type' in holder)
}

function fieldsOf(value: object): [string, unknown][] {
  if (!(value instanceof Error)) return Object.entries(value)
  const { name, message, stack, cause, errors, code } = value as AggregateError & { code?: unknown }
  const inherited = Object.entries({ name, message, stack, cause, errors, code })
  return [...inherited.filter(([, field]) => field !== undefined), ...Object.entries(value)]
}

function rebuilt(original: object, fields: [string, unknown][]): unknown {
  if (Array.isArray(original)) return fields.map(([, field]) => field)
  if (!(original instanceof Error)) return Object.fromEntries(fields)
  const error = Object.setPrototypeOf(new Error(), Object.getPrototypeOf(original)) as Error
  for (const [key, value] of fields) {
    const enumerable = Object.prototype.propertyIsEnumerable.call(original, key)
    Object.defineProperty(error, key, { value, enumerable, writable: true, configurable: true })
  }
  return error
}
